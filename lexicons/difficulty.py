"""How hard a text is, from its vocabulary, kanji, grammar, sentence length and style."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from math import inf, log2
from operator import mul
from typing import NamedTuple

import numpy as np

from analysis.scripts import has_kanji, is_kana
from analysis.tokens import Analysis, in_a_row
from analysis.word_tables import WordTable
from analysis.words import Word
from lexicons.grammar.matcher import Uses, grammar_in
from lexicons.jlpt.levels import entries_read, kanji_level, word_level

_VOCABULARY_CLASSES = frozenset({"名詞", "代名詞", "動詞", "形容詞", "形状詞", "副詞", "連体詞", "接続詞", "感動詞"})
_POLITE = frozenset({"です", "ます", "下さる"})
_HIRAGANA = re.compile("[ぁ-ゖー]+")
# The lists put many everyday words in N1 and rare ones in none, so the steps at the top are small.
_STEPS = {5: 0.0, 4: 1.0, 3: 2.2, 2: 3.0, 1: 3.6, None: 4.0}
_GRAMMAR_STEPS = {4: 0.25, 3: 1.7, 2: 2.5, 1: 3.1}
_NAME_STEPS = 1.0
_KANA_STEPS = 2.2
"""For a loanword that no list has, and for kana that Sudachi could not make out."""
_SHORT_SENTENCE = 4
_PASSAGE = 300
"""In words. A word counts once in each stretch of this length, so that a long text is not harder for being long."""
_RECURRING = 20
_PRIOR_WORDS = 2
"""Imagined easy words, so that one hard word does not make a three-word sentence N1."""
_PRIOR_CLAUSE = 8
"""The same for grammar, where one point weighs more."""


class Assessment(NamedTuple):
    difficulty: float
    """From 0 up. Each whole step is a level: below 1 is N5, and from 4 on N1."""
    level: int

    @classmethod
    def of(cls, difficulty: float) -> "Assessment":
        return cls(difficulty, max(1, 5 - int(difficulty)))


def harder_than(level: int) -> float:
    """The difficulty at which the next level begins."""
    return 6 - level if level > 1 else inf


class Features(NamedTuple):
    vocabulary: float
    """Steps above N5 of the average distinct word."""
    kanji: float
    """Steps above N5 of all kanji, per word."""
    grammar: float
    """Steps above N5 of all grammar points, per word."""
    sentence_length: float
    """Of a typical sentence, in doublings."""
    plain_style: float
    """The share of sentences without です or ます, which courses teach first."""


class Profile(NamedTuple):
    features: Features
    grammar_level: int
    """The hardest level of which it has a point in every `_RECURRING` words. No text is easier than that."""


_NOTHING = Profile(Features(0, 0, 0, 0, 0), 5)


class Scale(NamedTuple):
    weights: Features
    thresholds: tuple[float, ...]
    """The weighted sums at which N4, N3, N2 and N1 begin."""

    def assess(self, profile: Profile) -> Assessment:
        score, bounds = sum(map(mul, self.weights, profile.features)), (0, *self.thresholds)
        step = min(bisect_right(self.thresholds, score), len(self.thresholds) - 1)  # N1 goes on at the pace of N2
        steps = step + (score - bounds[step]) / (bounds[step + 1] - bounds[step])
        return Assessment.of(round(max(steps, 5 - profile.grammar_level + steps / 10), 3))


SCALE = Scale(
    Features(vocabulary=4.08, kanji=1.01, grammar=48.39, sentence_length=1.78, plain_style=0.95),
    thresholds=(6.04, 9.2, 13.09, 16.1),
)
"""As `python -m benchmarks.levels` fits it."""
SCALE_VERSION = 1
"""Raise it when the difficulty of some text changes: every stored page is then assessed again."""


class _Load(NamedTuple):
    is_japanese: bool = False
    """False for punctuation, digits and Latin letters."""
    is_polite: bool = False
    kanji_steps: float = 0
    lemma: int = 0
    """A number for it, or 0 where it is not vocabulary."""
    vocabulary_steps: float = 0


def assess(analysis: Analysis, grammar: Uses | None = None) -> Assessment:
    """Of a page or a sentence, on one scale. Pass its `grammar` if that is at hand."""
    return SCALE.assess(profile(analysis, grammar))


def assess_each(sentences: Sequence[Analysis]) -> list[Assessment]:
    """Far sooner than one by one."""
    whole, starts = in_a_row(sentences)
    return list(map(SCALE.assess, profiles(whole, starts, grammar_in(whole, basics=0))))


def profile(analysis: Analysis, grammar: Uses | None = None) -> Profile:
    return profiles(analysis, [0], grammar_in(analysis, basics=0) if grammar is None else grammar)[0]


def profiles(analysis: Analysis, starts: Sequence[int], grammar: Uses) -> list[Profile]:
    """Of the texts that one analysis holds, each of which runs from its start to the next."""
    if not analysis.words:
        return [_NOTHING] * len(starts)
    loads = _LOADS.rows(analysis)
    firsts = np.array([bisect_right(analysis.ends, start) if start else 0 for start in starts], np.intp)
    sums = np.add.reduceat(loads[:, :3], firsts).tolist()

    *_, lemmas, steps = loads.T
    vocabulary = lemmas.nonzero()[0]
    texts = firsts.searchsorted(vocabulary, "right") - 1
    stretches = texts * len(loads) + (vocabulary - firsts[texts]) // _PASSAGE
    _, distinct = np.unique(lemmas[vocabulary] + stretches, return_index=True)
    counts, totals = (np.bincount(texts[distinct], each, len(starts)) for each in (None, steps[vocabulary[distinct]]))

    lengths = _by_text(((start, end - start) for start, end in analysis.sentences), starts)
    levels = _by_text(_grammar_levels(grammar), starts)
    return list(map(_profile, sums, (totals / (counts + _PRIOR_WORDS)).tolist(), lengths, levels))


def _profile(sums: list[float], vocabulary: float, lengths: list[int], levels: list[int]) -> Profile:
    words, polite, kanji_steps = sums
    if not words or not lengths:
        return _NOTHING
    # The sentence of an average character: unlike the mean, headings barely move it.
    sentence = words * sum([length * length for length in lengths]) / sum(lengths) ** 2
    levels.sort()
    features = Features(
        vocabulary,
        kanji_steps / (words + _PRIOR_WORDS),
        sum(map(_GRAMMAR_STEPS.__getitem__, levels)) / (words + _PRIOR_CLAUSE),
        log2(1 + sentence / _SHORT_SENTENCE),
        1 - min(1, polite / len(lengths)),
    )
    rank = int(words) // _RECURRING
    return Profile(features, levels[rank] if rank < len(levels) else 5)


def _by_text(placed: Iterable[tuple[int, int]], starts: Sequence[int]) -> list[list[int]]:
    values: list[list[int]] = [[] for _ in starts]
    for offset, value in placed:
        values[bisect_right(starts, offset) - 1].append(value)
    return values


def _grammar_levels(grammar: Uses) -> Iterator[tuple[int, int]]:
    """Each with its start. A point inside a longer one does not count; a form that could be several is the easiest."""
    uses = sorted(
        (place[0][0], -place[0][1], -point.level)
        for point, places in grammar.items()
        if point.level in _GRAMMAR_STEPS
        for place in places
    )
    reached = 0
    for start, minus_end, minus_level in uses:
        if -minus_end > reached:
            reached = -minus_end
            yield start, -minus_level


def _load(word: Word) -> _Load:
    if not (has_kanji(word.surface) or is_kana(word.surface)):
        return _Load()
    kanji = [] if word.pos[1] == "固有名詞" else list(filter(has_kanji, word.surface.replace("々", "")))
    load = _Load(True, word.lemma in _POLITE, sum(_STEPS[kanji_level(each)] for each in kanji))
    if word.pos[0] not in _VOCABULARY_CLASSES or word.pos[1] == "数詞":
        return load
    return load._replace(lemma=1 + hash(word.lemma) % 2**52, vocabulary_steps=_vocabulary_steps(word))


_LOADS = WordTable(_load, len(_Load._fields))


def _vocabulary_steps(word: Word) -> float:
    levels = [word_level(word) or 0]
    if _HIRAGANA.fullmatch(word.surface):  # a text for beginners means the easiest word that sounds like this
        levels += [entry.level for entry in entries_read(word.base)]
    if level := max(levels):
        return _STEPS[level]
    if word.pos[1] == "固有名詞":
        return _NAME_STEPS
    if word.parts:
        return min(_STEPS[None], max(map(_vocabulary_steps, word.parts)) + 0.5)
    return _KANA_STEPS if is_kana(word.lemma) or _HIRAGANA.fullmatch(word.surface) else _STEPS[None]
