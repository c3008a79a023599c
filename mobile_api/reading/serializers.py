"""What the reading endpoints answer with. Of those that `responses` builds, these only describe the shape."""

from typing import Any

from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from analysis.collocations import PairKind
from analysis.inflection import Inflection
from analysis.words import WordClass
from backend.dictionary.lookup import LookUp
from lexicons.annotation import AnnotatedWord
from lexicons.dictionary.cautions import Caution
from lexicons.dictionary.entries import Source
from lexicons.jlpt.levels import LEVELS, level_name
from mobile_api.grammar.cards import GrammarJson, grammar_cards
from mobile_api.reading.responses import caution_json, words_json

_OFFSET = {"type": "integer", "minimum": 0}


class LevelField(serializers.ChoiceField):
    """N5 to N1 outside, 5 to 1 inside."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(list(LEVELS), **kwargs)

    def to_representation(self, value: Any) -> str:
        return level_name(value)

    def to_internal_value(self, data: Any) -> Any:
        return LEVELS.get(super().to_internal_value(data))


@extend_schema_field(
    {
        "type": "array",
        "items": {"type": "array", "items": {"oneOf": [_OFFSET, {"type": "string"}]}, "minItems": 3, "maxItems": 3},
    }
)
class RubyField(serializers.ReadOnlyField):
    pass


class CautionSerializer(serializers.Serializer):
    kind = serializers.ChoiceField([each.value for each in Caution])
    message = serializers.CharField(read_only=True)

    def to_representation(self, caution: Caution) -> dict[str, Any]:
        return caution_json(caution)


class GlossSerializer(serializers.Serializer):
    headword = serializers.CharField()
    reading = serializers.CharField(help_text="Of the headword.")
    text = serializers.CharField(help_text="The likeliest sense, in a line.")
    lang = serializers.CharField(help_text="Of `text`. English stands in where there is no Chinese.")
    false_friend = serializers.CharField(allow_null=True)
    caution = CautionSerializer(allow_null=True)


class WordSerializer(serializers.Serializer):
    text = serializers.CharField(help_text="A conjugated word is one word, with its endings.")
    start = serializers.IntegerField(help_text="In the sentence. The words cover it without gaps.")
    end = serializers.IntegerField()
    lemma = serializers.CharField(help_text="The dictionary form as people usually write it.")
    entry = serializers.IntegerField(allow_null=True, help_text="Its dictionary entry: the key of a saved word.")
    base = serializers.CharField(help_text="The dictionary form in the spelling used here.")
    reading = serializers.CharField(help_text="Of `text`, in hiragana.")
    pos = serializers.ChoiceField([each.value for each in WordClass])
    level = LevelField(allow_null=True, help_text="Null for a word on no JLPT list.")
    ruby = RubyField(help_text="`[start, end, reading]`, in the sentence and within this word.")

    def to_representation(self, placed: tuple[int, AnnotatedWord]) -> dict[str, Any]:
        start, word = placed
        return words_json([word], "all", start)[0]


class ReaderWordSerializer(WordSerializer):
    gloss = GlossSerializer(allow_null=True, help_text="Null unless `glosses` is asked for, and the word has one.")


class SentenceSerializer(serializers.Serializer):
    text = serializers.CharField()
    level = LevelField(help_text="An estimate.")
    difficulty = serializers.FloatField(help_text="From 0 up; each whole step is a level.")
    words = WordSerializer(many=True)


class ReaderSentenceSerializer(SentenceSerializer):
    words = ReaderWordSerializer(many=True)


class PlacedSentenceSerializer(ReaderSentenceSerializer):
    start = serializers.IntegerField(help_text="In the page's text.")
    paragraph = serializers.IntegerField(help_text="Sentences with the same number make one paragraph.")


class SourcePageSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    url = serializers.CharField()
    title = serializers.CharField()
    site_name = serializers.CharField()
    host = serializers.CharField()
    credit = serializers.CharField()
    licence = serializers.CharField()


class PagePartSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    url = serializers.CharField()
    title = serializers.CharField()
    site_name = serializers.CharField()
    host = serializers.CharField()
    author = serializers.CharField()
    credit = serializers.CharField()
    licence = serializers.CharField()
    tags = serializers.ListField(child=serializers.CharField())
    translations = serializers.DictField(child=serializers.CharField())
    written_at = serializers.DateTimeField(allow_null=True)
    length = serializers.IntegerField(help_text="Of the whole text, in characters.")
    level = LevelField(help_text="An estimate.")
    difficulty = serializers.FloatField()
    excerpts_only = serializers.BooleanField(help_text="Only the opening may be shown; the rest is at `url`.")
    may_link = serializers.BooleanField(help_text="When false, show `url` as a credit and not as a link.")
    part = serializers.IntegerField()
    parts = serializers.IntegerField()
    next = serializers.CharField(allow_null=True, read_only=True, help_text="The URL of the next part.")
    previous = serializers.CharField(allow_null=True, read_only=True)
    heading = ReaderSentenceSerializer(allow_null=True, help_text="The title, annotated.")
    sentences = PlacedSentenceSerializer(many=True)


class ExampleSerializer(SentenceSerializer):
    highlights = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField(), min_length=2, max_length=2)
    )
    at = serializers.IntegerField(help_text="In its page's text. Open `/pages/{id}?at=…`.")
    source = SourcePageSerializer()  # type: ignore[assignment]
    translations = serializers.DictField(
        child=serializers.CharField(), read_only=True, help_text="By language, where the source has them."
    )


class ExamplesSerializer(serializers.Serializer):
    results = ExampleSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class CollocationSerializer(serializers.Serializer):
    phrase = serializers.CharField(help_text="In dictionary form.")
    reading = serializers.CharField()
    pattern = serializers.ChoiceField([each.value for each in PairKind])
    count = serializers.IntegerField(help_text="How many of the pages sampled use it.")
    example = ExampleSerializer()


class CollocationsSerializer(serializers.Serializer):
    results = CollocationSerializer(many=True)


def _texts(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **kwargs)


class SenseSerializer(serializers.Serializer):
    glosses = _texts()
    lang = serializers.CharField(help_text="Of the glosses. English stands in where there is no Chinese.")
    pos = _texts(help_text="In JMdict's words.")
    notes = _texts()
    dictionary = serializers.CharField(allow_null=True, help_text="The title of the imported one that it comes from.")


class EntrySerializer(serializers.Serializer):
    id = serializers.IntegerField(allow_null=True, help_text="EDRDG's number for it.")
    headword = serializers.CharField(help_text="In the text's own kanji, or else as people usually write it.")
    reading = serializers.CharField()
    pitch = serializers.ListField(
        child=serializers.IntegerField(), help_text="Each accent: the mora after which the pitch falls, or 0."
    )
    level = LevelField(allow_null=True)
    common = serializers.BooleanField()
    senses = SenseSerializer(many=True, help_text="The likeliest first.")
    false_friend = serializers.CharField(allow_null=True, help_text="With `lang=zh`, where Chinese would mislead.")
    source = serializers.ChoiceField([each.value for each in Source])  # type: ignore[assignment]
    start = serializers.IntegerField(help_text="The span that it explains, which may be a piece of the word.")
    end = serializers.IntegerField()


class KanjiSerializer(serializers.Serializer):
    character = serializers.CharField()
    meanings = _texts(help_text="In English.")
    on = _texts()
    kun = _texts(help_text="A dot comes before the okurigana.")
    strokes = serializers.IntegerField()


class LookUpSerializer(serializers.Serializer):
    word = WordSerializer(allow_null=True, help_text="Null when `at` is past the end of the text.")
    inflections = serializers.ListField(child=serializers.ChoiceField([each.value for each in Inflection]))
    entries = EntrySerializer(many=True, help_text="The likeliest first.")
    caution = CautionSerializer(allow_null=True, help_text="Show it above the entries.")
    kanji = KanjiSerializer(many=True)
    grammar = serializers.SerializerMethodField(help_text="The grammar points that the word is part of.")
    credits = _texts(help_text="The data's licences ask you to show these.")

    @extend_schema_field(resolve_type_hint(list[GrammarJson]))
    def get_grammar(self, found: LookUp) -> list[GrammarJson]:
        return grammar_cards(found.grammar)
