"""What the library's endpoints answer with."""

from functools import cached_property

from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from backend.accounts.library import WithPage
from backend.accounts.links import LinkStatus, Refusal, refusal_of, status_of
from backend.accounts.models import KeptWord, Link
from backend.accounts.sentences import saved_sentence
from backend.accounts.words import gloss_of
from backend.corpus.gate import Shown
from backend.dictionary.lookup import Glossary, glossary_for
from mobile_api.library.inputs import WordStatusField
from mobile_api.reading.serializers import RubyField
from mobile_api.search.responses import PageJson, page_json

_HIDDEN = "Null while the page may not be shown."
_PLACE = "The sentence last read, if known. Open `/pages/{id}?at=…`."


@extend_schema_field(resolve_type_hint(PageJson), component_name="PageSummary")
class PageField(serializers.ReadOnlyField):
    def to_representation(self, page: Shown) -> PageJson:
        return page_json(page)


class BookmarkSerializer(serializers.Serializer):
    page_id = serializers.IntegerField(source="row.page_id")
    page = PageField(allow_null=True, help_text=_HIDDEN)
    at = serializers.IntegerField(source="row.at", allow_null=True, help_text=_PLACE)
    saved_at = serializers.DateTimeField(source="row.saved_at")


class VisitSerializer(serializers.Serializer):
    page_id = serializers.IntegerField(source="row.page_id")
    page = PageField(allow_null=True, help_text=_HIDDEN)
    part = serializers.IntegerField(source="row.part")
    at = serializers.IntegerField(source="row.at", allow_null=True, help_text=_PLACE)
    read_at = serializers.DateTimeField(source="row.read_at")


class SavedSentenceSerializer(serializers.Serializer):
    text = serializers.CharField()
    ruby = RubyField(help_text="`[start, end, reading]`.")
    highlights = serializers.ListField(child=serializers.ListField(child=serializers.IntegerField()))
    page = PageField()
    at = serializers.IntegerField(source="start", allow_null=True, help_text="In the page's text. Null for its title.")


class KeptWordSerializer(serializers.Serializer):
    lemma = serializers.CharField(source="row.spelling", help_text="The dictionary form, as the learner saw it.")
    entry = serializers.IntegerField(source="row.entry", allow_null=True, help_text="Its dictionary entry.")
    status = WordStatusField(source="row.status")
    reading = serializers.CharField(source="row.reading")
    meaning = serializers.SerializerMethodField(help_text="In the learner's language where we have it, or in English.")
    sentence = serializers.SerializerMethodField(help_text=f"Where it was saved. {_HIDDEN}")
    saved_at = serializers.DateTimeField(source="row.saved_at")

    @cached_property
    def _glossary(self) -> Glossary:
        return glossary_for(self.context["view"].audience)

    def get_meaning(self, entry: WithPage[KeptWord]) -> str:
        gloss = gloss_of(entry.row, self._glossary)
        return gloss.text if gloss else ""

    @extend_schema_field(SavedSentenceSerializer(allow_null=True))
    def get_sentence(self, entry: WithPage[KeptWord]) -> object:
        example = saved_sentence(entry, self._glossary.edition)
        return example and SavedSentenceSerializer(example).data


class RefusalSerializer(serializers.Serializer):
    code = serializers.ChoiceField(Refusal.values, source="value")
    message = serializers.CharField(source="label")


@extend_schema_field({"type": "string", "enum": list(map(str, LinkStatus))}, component_name="LinkStatus")
class LinkStatusField(serializers.ReadOnlyField):
    def to_representation(self, entry: WithPage[Link]) -> LinkStatus:
        return status_of(entry)


class LinkSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="row.id")
    status = LinkStatusField(source="*")
    page = PageField(allow_null=True, help_text="Read it at `/pages/{id}`, with this account's token.")
    refusal = serializers.SerializerMethodField()
    sent_at = serializers.DateTimeField(source="row.sent_at")

    @extend_schema_field(RefusalSerializer(allow_null=True))
    def get_refusal(self, entry: WithPage[Link]) -> object:
        refusal = refusal_of(entry)
        return refusal and RefusalSerializer(refusal).data


class SentLinkSerializer(LinkSerializer):
    url = serializers.CharField(source="row.url", help_text="As the learner sent it.")
    private = serializers.SerializerMethodField(
        help_text="Its page is read only through this link: forgetting it takes the bookmark and saved sentences too."
    )

    def get_private(self, entry: WithPage[Link]) -> bool:
        return entry.row.page is not None and not entry.row.page.listed


class SuggestionSerializer(serializers.Serializer):
    page = PageField()
    known_share = serializers.FloatField(help_text="From 0 to 1: how many of its words this learner knows.")
    interest = serializers.FloatField(help_text="From 0 to 1: how close it is to what they have read and saved.")


class SuggestionsSerializer(serializers.Serializer):
    results = SuggestionSerializer(many=True)
