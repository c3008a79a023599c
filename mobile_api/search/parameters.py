"""The query strings of the search endpoints."""

from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from backend.corpus.audience import Audience
from backend.search.query.syntax import MAX_QUERY_LENGTH, ascii_domain
from backend.search.results import MAX_DEPTH, SORTS, Filters, Options
from lexicons.jlpt.levels import LEVELS
from lexicons.thesaurus.table import Language

MAX_PAGE_SIZE = 50
_MAX_LENGTH = 2**31 - 1


def learners_language() -> Language:
    return Language((get_language() or "en")[:2])


class FilterParameters(serializers.Serializer):
    level = serializers.RegexField(r"^N[1-5](,N[1-5]){0,4}$", required=False, help_text="Such as `N5,N4`.")
    min_length = serializers.IntegerField(required=False, min_value=0, max_value=_MAX_LENGTH, help_text="Characters.")
    max_length = serializers.IntegerField(required=False, min_value=0, max_value=_MAX_LENGTH, help_text="Characters.")
    since = serializers.DateField(required=False, help_text="A page with no date counts from when it was first seen.")
    until = serializers.DateField(required=False)
    site = serializers.CharField(required=False, max_length=255, help_text="A domain, with its subdomains.")


class SearchParameters(FilterParameters):
    q = serializers.CharField(
        required=False, allow_blank=True, max_length=MAX_QUERY_LENGTH, help_text="Optional with a filter or a `sort`."
    )
    sort = serializers.ChoiceField(
        list(SORTS), required=False, help_text="Any but `relevance` gives full matches only."
    )
    my_level = serializers.ChoiceField(
        list(LEVELS), required=False, help_text="Good matches at this level come first. By default, the account's."
    )
    lang = serializers.ChoiceField(
        list(Language), required=False, help_text="The learner's language. By default, that of `Accept-Language`."
    )
    q_lang = serializers.ChoiceField(list(Language), required=False, help_text="Read `q` in this language alone.")
    page = serializers.IntegerField(required=False, min_value=1, max_value=MAX_DEPTH)
    page_size = serializers.IntegerField(required=False, min_value=1, max_value=MAX_PAGE_SIZE, help_text="10 if unset.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs.get("q") and attrs.keys() <= {"q", "page", "page_size", "my_level", "lang", "q_lang"}:
            raise serializers.ValidationError({"q": _("Type something to search for, or choose a filter.")})
        return {"q": "", "sort": "relevance", "page": 1, "page_size": 10} | attrs


class SenseParameters(FilterParameters):
    q = serializers.CharField(max_length=MAX_QUERY_LENGTH)


class WordParameters(serializers.Serializer):
    q = serializers.CharField(max_length=MAX_QUERY_LENGTH)
    limit = serializers.IntegerField(default=8, min_value=1, max_value=20)


class SimilarParameters(FilterParameters):
    limit = serializers.IntegerField(required=False, min_value=1, max_value=MAX_PAGE_SIZE, help_text="10 if unset.")


def filters_of(given: dict[str, Any], audience: Audience) -> Filters:
    return Filters(
        audience,
        levels=frozenset(LEVELS[name] for name in given["level"].split(",")) if "level" in given else frozenset(),
        sites=(ascii_domain(given["site"]),) if "site" in given else (),
        **{name: given[name] for name in ("min_length", "max_length", "since", "until") if name in given},
    )


def options_of(given: dict[str, Any], audience: Audience, account_level: int | None) -> Options:
    return Options(
        filters_of(given, audience),
        given["sort"],
        (given["page"] - 1) * given["page_size"],
        given["page_size"],
        language=given.get("lang") or learners_language(),
        query_language=given.get("q_lang"),
        level=LEVELS[given["my_level"]] if "my_level" in given else account_level,
    )
