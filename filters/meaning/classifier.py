"""A linear classifier over the set of a passage's words, each with its lemma, its letters and its grammar."""

import math
import re
from collections.abc import Sequence
from functools import cache
from operator import add
from zlib import crc32

from analysis.scripts import KANJI, to_hiragana
from analysis.semantic.space import Vector
from analysis.words import Word

BUCKETS = 2**18
"""Features are hashed, so a model has a fixed size and holds no word of what it was trained on."""

_KANJI = re.compile(f"[{KANJI}]")
_LETTERS_WEIGHT = 2.0
_GRAMMAR_WEIGHT = 0.5
_LENGTH_PRIOR = 10
_MAX_CACHED_WORDS = 150_000


class Classifier:
    def __init__(self, weights: Vector, bias: float) -> None:
        self.weights = weights
        self.bias = bias
        self._word_weights = _WordWeights(weights)

    def log_odds(self, words: Sequence[Word]) -> float:
        """That a passage is harmful. Saying a word again adds nothing."""
        distinct = dict.fromkeys(words)
        return self.bias + length_scale(len(distinct)) * sum(map(self._word_weights.__getitem__, distinct))


class _WordWeights(dict[Word, float]):
    """Summed once for each word, which leaves a passage costing one look-up a word."""

    def __init__(self, weights: Vector) -> None:
        self._weights = weights.data

    def __missing__(self, word: Word) -> float:
        if len(self) >= _MAX_CACHED_WORDS:
            self.clear()
        weight = self[word] = sum([self._weights[bucket] * value for bucket, value in word_features(word)])
        return weight


def word_features(word: Word) -> list[tuple[int, float]]:
    """Buckets with their values. Single kanji and pairs of letters carry what is learned over to unseen slang."""
    spelling = to_hiragana(word.surface[:20])
    pieces = dict.fromkeys([f"^{spelling}", *_KANJI.findall(spelling), *map(add, spelling, spelling[1:])])
    share = _LETTERS_WEIGHT / math.sqrt(len(pieces))
    letters = [(_bucket(piece), share) for piece in pieces]
    return [(_bucket(f"lemma {word.lemma}"), 1.0), *_grammar_features(word.pos), *letters]


@cache
def _grammar_features(pos: tuple[str, ...]) -> list[tuple[int, float]]:
    return [(_bucket(f"class {pos[:3]}"), _GRAMMAR_WEIGHT), (_bucket(f"form {pos[5]}"), _GRAMMAR_WEIGHT)]


def _bucket(name: str) -> int:
    return crc32(name.encode()) % BUCKETS


def length_scale(distinct_words: int) -> float:
    """Between a sum, which would favour long passages, and a mean, which would make much of a single word."""
    return 1 / math.sqrt(distinct_words + _LENGTH_PRIOR)
