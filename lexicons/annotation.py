"""One sentence made ready for a learner: its words, their furigana, their levels and their dictionary entries."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from analysis.furigana.alignment import Ruby, beside_authors, divided, spoken
from analysis.inflection import InflectedWord, Inflection
from analysis.normalise import normal_form
from analysis.scripts import has_kanji, to_hiragana
from analysis.words import WordClass, word_class
from lexicons.dictionary.candidates import Candidate
from lexicons.dictionary.entries import Entry, Source
from lexicons.dictionary.meanings import Interpretation, is_quantity
from lexicons.difficulty import assess
from lexicons.jlpt.levels import LEVELS, can_read, listed_level, word_level

FURIGANA_CHOICES = ("all", "none", *LEVELS)
"""A level stands for furigana on the words above it."""


@dataclass
class AnnotatedWord:
    text: str
    start: int
    end: int
    lemma: str
    """The dictionary form as people usually write it."""
    base: str
    """The dictionary form in the spelling used here."""
    reading: str
    pos: WordClass
    level: int | None
    ruby: list[Ruby]
    inflections: list[Inflection]
    entry: int | None
    """The id of its dictionary entry."""
    candidate: Candidate | None
    """For `Interpretation.meaning`."""


@dataclass(frozen=True)
class AnnotatedSentence:
    text: str
    difficulty: float
    level: int
    words: list[AnnotatedWord]


def annotate_sentence(sentence: Interpretation, shown: str = "all", authors: Sequence[Ruby] = ()) -> AnnotatedSentence:
    """`shown` is one of `FURIGANA_CHOICES`. The author's ruby stays at every level."""
    given = list(divided(authors, sentence.ruby))
    ruby = sorted(given + beside_authors(sentence.ruby, given))
    words = []
    for pieces, start, end in _uncut(sentence, ruby):
        within = visible = ruby[bisect_left(ruby, (start,)) : bisect_left(ruby, (end,))]
        if shown == "none":
            visible = []
        elif shown in LEVELS and all(_can_read(piece, LEVELS[shown]) for piece in pieces):
            visible = [piece for piece in within if piece in given]
        reading = spoken(sentence.analysis.text, within, start, end)
        words.append(_word(sentence, pieces, start, end, reading, visible))
    return AnnotatedSentence(sentence.analysis.text, *assess(sentence.analysis), words)


def _uncut(sentence: Interpretation, ruby: list[Ruby]) -> Iterator[tuple[list[Candidate], int, int]]:
    """The words, with those joined that share a ruby or a character (㍻ is 平成), or are a number and its counter."""
    inside_ruby = {offset for piece in ruby for offset in range(piece.start + 1, piece.end)}
    origins = sentence.analysis.normalised.origins
    pieces: list[Candidate] = []
    start = 0
    for piece, following in zip(sentence.path, [*sentence.path[1:], None], strict=False):
        pieces.append(piece)
        end = origins[piece.span.end]
        shares_character = end == origins[piece.span.end - 1]
        if following is None or not (shares_character or end in inside_ruby or is_quantity(piece, following)):
            yield pieces, start, end
            pieces, start = [], end
    if sentence.analysis.text and not sentence.path:  # all of it is invisible
        yield [], 0, len(sentence.analysis.text)


def _word(
    sentence: Interpretation, pieces: list[Candidate], start: int, end: int, reading: str, ruby: list[Ruby]
) -> AnnotatedWord:
    text = sentence.analysis.text[start:end]
    if not pieces:
        return AnnotatedWord(text, start, end, "", "", "", WordClass.SYMBOL, None, [], [], None, None)
    span, entry = last = pieces[-1]
    folded = sentence.analysis.normalised.text
    stem, base = folded[pieces[0].span.start : span.start], folded[span.start : span.stem_end]
    inflections = []
    if span.words and span.words[-1].pos[4] != "*" and (span.via != "surface" or entry is None):
        base = base.removesuffix(span.words[-1].surface) + span.words[-1].base
        inflections = InflectedWord([span.words[-1], *span.endings], start, end).inflections()
    is_listed = entry and entry.source == Source.JMDICT and not stem
    base = text if normal_form(text) == stem + base else stem + base  # with its capitals
    lemma = (_only_spelling(entry) or _usual_spelling(entry, sentence.reading(last))) if is_listed else base
    level, id = _level(last), entry.id if entry else None
    return AnnotatedWord(text, start, end, lemma, base, reading, _class(pieces), level, ruby, inflections, id, last)


_usual_spelling = lru_cache(maxsize=30_000)(Entry.usual_spelling)


@lru_cache(maxsize=30_000)
def _only_spelling(entry: Entry) -> str | None:
    """Where its reading makes no difference, which spares working that out."""
    spellings = {entry.usual_spelling(to_hiragana(reading.text)) for reading in entry.readings}
    return spellings.pop() if len(spellings) == 1 else None


def _level(candidate: Candidate) -> int | None:
    span, entry = candidate
    listed = listed_level(entry) if entry else None
    is_sudachis = len(span.words) == 1 and (entry is None or span.words[0].lemma in entry.forms)
    return listed or (word_level(span.words[0]) if is_sudachis or entry is None else None)


def _class(pieces: list[Candidate]) -> WordClass:
    span, entry = pieces[-1]
    if len(pieces) > 1 and is_quantity(*pieces[-2:]):
        return WordClass.NUMBER
    if entry is None or (len(span.words) == 1 and word_class(span.words[0]) in entry.classes):
        return word_class(span.words[0])
    return next(iter(entry.senses[0].classes), WordClass.EXPRESSION)


def _can_read(candidate: Candidate, level: int) -> bool:
    span = candidate.span
    if not span.words:
        return not has_kanji(span.form)
    in_kanji = [word for word in span.words if has_kanji(word.surface)] or span.words[:1]
    return all(can_read(word, level) for word in in_kanji)
