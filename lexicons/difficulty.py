"""How hard a text is, from its vocabulary, kanji, grammar and sentence length."""

from math import log2
from typing import NamedTuple

from analysis.scripts import has_kanji, is_kana
from analysis.sentences import Span
from analysis.tokens import Analysis
from analysis.word_tables import WordTable
from analysis.words import Word
from lexicons.jlpt.grammar import auxiliary_level, pattern_levels
from lexicons.jlpt.levels import kanji_level, word_level

_VOCABULARY_CLASSES = frozenset({"名詞", "代名詞", "動詞", "形容詞", "形状詞", "副詞", "連体詞", "接続詞", "感動詞"})
# The lists put many everyday words in N1 and rare ones in none, so the steps at the top are small.
_STEPS = {5: 0.0, 4: 1.0, 3: 2.2, 2: 3.0, 1: 3.6, None: 4.0}
_NAME_STEPS = 1.0
_LOANWORD_STEPS = 2.2
_SHORT_SENTENCE = 6
_PRIOR_WORDS = 2
"""Imagined easy words, so that one hard word does not make a three-word sentence N1."""


class Assessment(NamedTuple):
    difficulty: float
    """From 0 up. Each whole step is a level: below 1 is N5, and from 4 on N1."""
    level: int


class Features(NamedTuple):
    vocabulary: float
    """Steps above N5 of the average word."""
    kanji: float
    """Steps above N5 of all kanji, per word."""
    grammar: float
    """Steps above N5 of all patterns, per word."""
    sentence_length: float
    """Doublings beyond a short sentence."""


_WEIGHTS = Features(vocabulary=1.1, kanji=0.8, grammar=4.0, sentence_length=0.45)


class _Load(NamedTuple):
    is_japanese: bool = False
    """False for punctuation, digits and Latin letters."""
    is_vocabulary: bool = False
    vocabulary: float = 0
    kanji: float = 0
    grammar: float = 0


def assess(analysis: Analysis, span: Span | None = None) -> Assessment:
    """Of the whole text, or of one sentence of it."""
    difficulty = sum(weight * value for weight, value in zip(_WEIGHTS, features(analysis, span), strict=True))
    difficulty = round(difficulty, 3)
    return Assessment(difficulty, max(1, 5 - int(difficulty)))


def features(analysis: Analysis, span: Span | None = None) -> Features:
    start, end = span or (0, len(analysis.text))
    indexes = analysis.word_range(start, end)
    words, terms, vocabulary, kanji, grammar = _LOADS.rows(analysis, indexes.start, indexes.stop).sum(axis=0).tolist()
    if not words:
        return Features(0, 0, 0, 0)
    grammar += sum(_STEPS[level] for level in pattern_levels(analysis, start, end))
    sentence = words * _typical_share([span] if span else analysis.sentences)
    return Features(
        vocabulary / (terms + _PRIOR_WORDS),
        kanji / (words + _PRIOR_WORDS),
        grammar / (words + _PRIOR_WORDS),
        max(0, log2(sentence / _SHORT_SENTENCE)),
    )


def _typical_share(sentences: list[Span]) -> float:
    """The share of the text in the sentence of an average character: unlike the mean, headings barely move it."""
    lengths = [end - start for start, end in sentences]
    return sum(length * length for length in lengths) / sum(lengths) ** 2


def _load(word: Word) -> _Load:
    if not (has_kanji(word.surface) or is_kana(word.surface)):
        return _Load()
    is_vocabulary = word.pos[0] in _VOCABULARY_CLASSES and word.pos[1] != "数詞"
    kanji = sum(_STEPS[kanji_level(character)] for character in word.surface.replace("々", "") if has_kanji(character))
    return _Load(
        True,
        is_vocabulary,
        _vocabulary_steps(word) if is_vocabulary else 0,
        kanji / 2 if word.pos[1] == "固有名詞" else kanji,
        _STEPS[auxiliary_level(word) or 5],
    )


_LOADS = WordTable(_load, len(_Load._fields))


def _vocabulary_steps(word: Word) -> float:
    if level := word_level(word):
        return _STEPS[level]
    if word.pos[1] == "固有名詞":
        return _NAME_STEPS
    if word.parts:
        return min(_STEPS[None], max(map(_vocabulary_steps, word.parts)) + 0.5)
    return _LOANWORD_STEPS if is_kana(word.lemma) else _STEPS[None]
