"""Sentences made ready for a learner: their words, with furigana, levels and dictionary entries."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate

from analysis.furigana.alignment import Ruby, beside_authors, divided, ruby_in, spoken
from analysis.furigana.annotate import in_original
from analysis.inflection import InflectedWord, Inflection
from analysis.normalise import normalise
from analysis.scripts import has_kanji
from analysis.words import WordClass, word_class
from lexicons.dictionary.bundled import Edition
from lexicons.dictionary.candidates import RUNS_CACHED, Candidate, ruby_of
from lexicons.dictionary.entries import Source
from lexicons.dictionary.meanings import Interpretation, Usage, interpret_all, is_quantity
from lexicons.difficulty import Assessment, assess_each
from lexicons.jlpt.levels import LEVELS, listed_level, readable_level, word_level

FURIGANA_CHOICES = ("all", "none", *LEVELS)
"""A level stands for furigana on the words above it."""


@dataclass(frozen=True, slots=True, eq=False)
class AnnotatedWord:
    """It does not know where it stands, so sentences share it. It hashes by identity."""

    text: str
    lemma: str
    """The dictionary form as people usually write it."""
    base: str
    """The dictionary form in the spelling used here."""
    reading: str
    pos: WordClass
    level: int | None
    entry: int | None
    """The id of its dictionary entry."""
    usage: Usage | None
    readable_level: int
    """The easiest at which a learner can read it without furigana, or 0."""
    ruby: tuple[Ruby, ...]
    """Counted from its start."""
    authors_ruby: tuple[Ruby, ...] = ()
    """The part of `ruby` that the author gave."""

    def ruby_shown(self, choice: str) -> tuple[Ruby, ...]:
        """For one of `FURIGANA_CHOICES`. The author's ruby stays at every level."""
        if choice in LEVELS:
            return self.authors_ruby if LEVELS[choice] <= self.readable_level else self.ruby
        return self.ruby if choice == "all" else ()


@dataclass(frozen=True, slots=True)
class AnnotatedSentence:
    text: str
    difficulty: float
    level: int
    words: list[AnnotatedWord]


def annotate(texts: Sequence[str], edition: Edition, authors: Sequence[Sequence[Ruby]]) -> list[AnnotatedSentence]:
    """Each text is one sentence, and has a list in `authors` of the ruby that its author gave it."""
    sentences = interpret_all(texts, edition)
    assessments: list[Assessment] = assess_each([sentence.analysis for sentence in sentences])
    words = map(words_of, sentences, authors)
    return [
        AnnotatedSentence(text, *assessment, own)
        for text, assessment, own in zip(texts, assessments, words, strict=True)
    ]


def words_of(sentence: Interpretation, authors: Sequence[Ruby] = ()) -> list[AnnotatedWord]:
    """They cover the sentence without gaps."""
    if not authors:
        return list(_words(sentence, ()))
    given = list(divided(authors, sentence.ruby))
    ruby = sorted(given + beside_authors(sentence.ruby, given))
    words = _words(sentence, {offset for piece in given for offset in range(piece.start + 1, piece.end)})
    return [
        _with_ruby(word, ruby_in(ruby, start, start + len(word.text)), ruby_in(given, start, start + len(word.text)))
        for start, word in placed(list(words))
    ]


def placed(words: Sequence[AnnotatedWord]) -> Iterator[tuple[int, AnnotatedWord]]:
    """The words of a sentence, each with its start."""
    return zip(accumulate([len(word.text) for word in words], initial=0), words, strict=False)


def inflections_of(candidate: Candidate) -> list[Inflection]:
    span = candidate.span
    return InflectedWord([span.words[-1], *span.endings], 0, 0).inflections() if _is_inflected(candidate) else []


def _words(sentence: Interpretation, uncut: Collection[int]) -> Iterator[AnnotatedWord]:
    """Pieces are joined that share a ruby or a character (㍻ is 平成), or are a number and its counter."""
    text, origins, path = sentence.analysis.text, sentence.analysis.normalised.origins, sentence.path
    pieces: tuple[Candidate, ...] = ()
    start = ruby_end = 0
    for index, (offset, piece) in enumerate(path, 1):
        pieces += (piece,)
        end = origins[stop := offset + piece.length]
        if piece.ruby:
            ruby_end = max(ruby_end, offset + piece.ruby[-1].end)
        is_joined = stop < ruby_end or end == origins[stop - 1] or end in uncut
        if index == len(path) or not (is_joined or (piece.is_number and is_quantity(piece, path[index][1]))):
            yield _word(text[start:end], sentence.senses[index - 1], *pieces)
            pieces, start = (), end
    if text and not path:  # all of it is invisible
        yield AnnotatedWord(text, "", "", "", WordClass.SYMBOL, None, None, None, 0, ())


@lru_cache(maxsize=RUNS_CACHED)
def _word(text: str, sense: int, *pieces: Candidate) -> AnnotatedWord:
    """The last piece gives it its entry."""
    last, normalised = pieces[-1], normalise(text)
    span, entry = last.span, last.entry
    stem = normalised.text[: -last.length]
    base = stem + (
        span.stem.removesuffix(span.words[-1].surface) + span.words[-1].base if _is_inflected(last) else span.stem
    )
    base = text if normalised.text == base else base  # with its capitals
    lemma = entry.usual_spelling(last.reading) if entry and entry.source == Source.JMDICT and not stem else base
    ruby = tuple(in_original(normalised, ruby_of(pieces)))
    return AnnotatedWord(
        *(text, lemma, base, spoken(text, ruby, 0, len(text)), _class(pieces), _level(last), last.entry_id),
        Usage.of(last, sense, text[normalised.origins[len(stem)] :]),
        min(map(_readable_level, pieces)),
        ruby,
    )


def _with_ruby(word: AnnotatedWord, ruby: tuple[Ruby, ...], authors: tuple[Ruby, ...]) -> AnnotatedWord:
    if not authors:
        return word
    return replace(word, reading=spoken(word.text, ruby, 0, len(word.text)), ruby=ruby, authors_ruby=authors)


def _is_inflected(candidate: Candidate) -> bool:
    span = candidate.span
    return bool(span.words) and span.words[-1].pos[4] != "*" and (span.via != "surface" or candidate.entry is None)


def _level(candidate: Candidate) -> int | None:
    span, entry = candidate.span, candidate.entry
    listed = listed_level(entry) if entry else None
    is_sudachis = len(span.words) == 1 and (entry is None or span.words[0].lemma in entry.forms)
    return listed or (word_level(span.words[0]) if is_sudachis or entry is None else None)


def _class(pieces: tuple[Candidate, ...]) -> WordClass:
    span, entry = pieces[-1].span, pieces[-1].entry
    if len(pieces) > 1 and is_quantity(*pieces[-2:]):
        return WordClass.NUMBER
    if entry is None or (len(span.words) == 1 and word_class(span.words[0]) in entry.classes):
        return word_class(span.words[0])
    return next(iter(entry.senses[0].classes), WordClass.EXPRESSION)


def _readable_level(candidate: Candidate) -> int:
    span = candidate.span
    if not span.words:
        return 0 if has_kanji(span.form) else max(LEVELS.values())
    return min(map(readable_level, [word for word in span.words if has_kanji(word.surface)] or span.words[:1]))
