"""The answers that hold whole sentences, as `serializers` describes them. A page has hundreds of words, and going
through a serializer field by field would take longer than all the rest."""

from typing import Any

from rest_framework.fields import DateTimeField

from backend.corpus.gate import Shown
from backend.dictionary.lookup import CAUTIONS, Gloss, Glossary
from backend.reading.collocations import Collocation
from backend.reading.examples import Example
from backend.reading.reader import PagePart
from lexicons.annotation import AnnotatedSentence, AnnotatedWord
from lexicons.dictionary.cautions import Caution
from lexicons.jlpt.levels import LEVELS

Json = dict[str, Any]

_LEVEL_NAMES = {level: name for name, level in LEVELS.items()} | {None: None}
_WRITTEN_AT = DateTimeField()


def words_json(words: list[AnnotatedWord], furigana: str, start: int = 0) -> list[Json]:
    shown = []
    for word in words:
        ruby = word.ruby and [(start + a, start + b, reading) for a, b, reading in word.ruby_shown(furigana)]
        shown.append(
            {
                "text": word.text,
                "start": start,
                "end": (start := start + len(word.text)),
                "lemma": word.lemma,
                "entry": word.entry,
                "base": word.base,
                "reading": word.reading,
                "pos": word.pos,
                "level": _LEVEL_NAMES[word.level],
                "ruby": ruby,
            }
        )
    return shown


def caution_json(caution: Caution) -> Json:
    return {"kind": caution, "message": str(CAUTIONS[caution])}


def part_json(part: PagePart, furigana: str, glossary: Glossary | None) -> Json:
    def glossed(sentence: AnnotatedSentence) -> Json:
        shown = _sentence_json(sentence, furigana)
        for word, own in zip(sentence.words, shown["words"], strict=True):
            own["gloss"] = _gloss_json(gloss) if glossary and (gloss := glossary.gloss_of(word)) else None
        return shown

    page = part.page
    return _source_json(page) | {
        "author": page.author,
        "tags": page.tags,
        "translations": page.translations,
        "written_at": _WRITTEN_AT.to_representation(page.written_at) if page.written_at else None,
        "length": page.length,
        "level": _LEVEL_NAMES[page.level],
        "difficulty": page.difficulty,
        "excerpts_only": page.excerpts_only,
        "may_link": page.may_link,
        "part": part.part,
        "parts": part.parts,
        "heading": part.heading and glossed(part.heading),
        "sentences": [
            glossed(each.sentence) | {"start": each.start, "paragraph": each.paragraph} for each in part.sentences
        ],
    }


def example_json(example: Example, furigana: str) -> Json:
    page = example.found.page
    is_whole_page = example.annotated.text == page.text.strip()
    return _sentence_json(example.annotated, furigana) | {
        "highlights": example.found.highlights,
        "at": example.found.start,
        "source": _source_json(page),
        "translations": page.translations if is_whole_page else {},
    }


def collocation_json(found: Collocation, furigana: str) -> Json:
    own = {"phrase": found.phrase, "reading": found.reading, "pattern": found.pattern, "count": found.count}
    return own | {"example": example_json(found.example, furigana)}


def _sentence_json(sentence: AnnotatedSentence, furigana: str) -> Json:
    return {
        "text": sentence.text,
        "level": _LEVEL_NAMES[sentence.level],
        "difficulty": sentence.difficulty,
        "words": words_json(sentence.words, furigana),
    }


def _gloss_json(gloss: Gloss) -> Json:
    return gloss._asdict() | {"caution": gloss.caution and caution_json(gloss.caution)}


def _source_json(page: Shown) -> Json:
    return {name: getattr(page, name) for name in ("id", "url", "title", "site_name", "host", "credit", "licence")}
