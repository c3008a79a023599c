from collections.abc import Callable
from typing import Any

from django.contrib.auth.models import User
from django.http import Http404
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.serializers import Serializer

from backend.accounts.identity import learner_of
from backend.accounts.vocabulary import vocabulary_of
from backend.corpus.gate import admit
from backend.search import suggestions
from backend.search.empty_queries import note_empty_query
from backend.search.find import search
from backend.search.results import Match
from backend.search.senses import senses
from backend.search.similar import similar_pages
from mobile_api.conventions.views import QuickView, with_page
from mobile_api.grammar.cards import grammar_cards
from mobile_api.search.parameters import (
    SearchParameters,
    SenseParameters,
    SimilarParameters,
    WordParameters,
    filters_of,
    learners_language,
    options_of,
)
from mobile_api.search.responses import (
    ResultsJson,
    SearchJson,
    SensesJson,
    WordsJson,
    found_json,
    notice_json,
    query_json,
    result_json,
)

_RESULTS_A_SENSE = 5


def _documented(name: str, parameters: type[Serializer], answer: type) -> Callable[[Any], Any]:
    return extend_schema_view(
        get=extend_schema(name, [parameters], responses={200: resolve_type_hint(answer)}, tags=["search"])
    )


@_documented("search", SearchParameters, SearchJson)
class SearchView(QuickView):
    """Pages for a word in any form, a grammar pattern or a question."""

    def answer(self) -> SearchJson:
        given = self.valid_query(SearchParameters)
        text, page = given["q"], given["page"]
        user = self.request.user if isinstance(self.request.user, User) else None
        options = options_of(given, self.audience, learner_of(user).level if user else None)
        found = search(text, options)
        is_empty = found.did_you_mean or all(each.match == Match.RELATED for each in found.results)
        if text and page == 1 and is_empty and not found.notice:
            note_empty_query(text)
        known = vocabulary_of(user, options.level) if options.level else None
        return {
            "results": [found_json(each, known) for each in found.results],
            "next": with_page(self.request._request, page + 1) if found.has_more else None,
            "notice": notice_json(found.notice, options.language) if found.notice else None,
            "grammar": grammar_cards(found.query.points),
            "query": query_json(text, found),
        }


@_documented("search_completions", WordParameters, WordsJson)
class CompletionsView(QuickView):
    """The query with its last word finished."""

    def answer(self) -> WordsJson:
        given = self.valid_query(WordParameters)
        return WordsJson(results=suggestions.completions(given["q"], given["limit"], self.audience))


@_documented("search_related_words", WordParameters, WordsJson)
class RelatedWordsView(QuickView):
    """Words of the same topic, each of which finds pages."""

    def answer(self) -> WordsJson:
        given = self.valid_query(WordParameters)
        return WordsJson(
            results=suggestions.related_words(given["q"], given["limit"], self.audience, learners_language())
        )


@_documented("search_senses", SenseParameters, SensesJson)
class SensesView(QuickView):
    """The best full matches, grouped by what the query means in them."""

    def answer(self) -> SensesJson:
        given = self.valid_query(SenseParameters)
        return {
            "senses": [
                {
                    "written": sense.written,
                    "keywords": sense.keywords,
                    "count": len(sense.results),
                    "results": list(map(result_json, sense.results[:_RESULTS_A_SENSE])),
                }
                for sense in senses(given["q"], filters_of(given, self.audience))
            ]
        }


@_documented("pages_similar", SimilarParameters, ResultsJson)
class SimilarView(QuickView):
    """More like this page."""

    def answer(self, id: int) -> ResultsJson:
        given = self.valid_query(SimilarParameters)
        if (page := admit([id], self.audience).get(id)) is None:
            raise Http404
        similar = similar_pages(page, filters_of(given, self.audience), given.get("limit", 10))
        return ResultsJson(results=list(map(result_json, similar)))
