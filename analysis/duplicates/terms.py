"""The TF-IDF vector of a sketch, made to survive a change of script."""

import re
from collections import Counter
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from analysis.scripts import HIRAGANA
from analysis.semantic.space import Vector, frozen_space, unit
from analysis.words import Word, per_word

MAX_TERMS = 200
# The rarest words are often an odd spelling, and rare hiragana a word that was cut wrongly. Uncapped, they are the
# top keywords, and two translations of one story share too few.
MAX_IDF = 7.0
MAX_HIRAGANA_IDF = 4.0
_REPEAT_POWER = 0.7
_HIRAGANA = re.compile(f"[{HIRAGANA}]+")


def heaviest_terms(words: list[Word]) -> tuple[NDArray[np.uint32], Vector]:
    """Hashes of the content words in the order in which they first appear, and their weights as a unit vector."""
    found = [_term(word) for word in words if word.is_content]
    counts = Counter([term for term, _ in found])
    idfs = np.fromiter(dict(found).values(), np.float32)
    terms = np.fromiter(counts, np.uint32)
    weights = np.fromiter(counts.values(), np.float32) ** _REPEAT_POWER * idfs
    if len(terms) > MAX_TERMS:
        heaviest = np.sort(np.lexsort((terms, -weights))[:MAX_TERMS])
        terms, weights = terms[heaviest], weights[heaviest]
    return terms, unit(weights)


@per_word
def _term(word: Word) -> tuple[int, float]:
    """A noun counts by its reading, so that 魔法 meets まほう."""
    spelling = word.reading if word.pos[0] == "名詞" and word.reading else word.lemma
    cap = MAX_HIRAGANA_IDF if _HIRAGANA.fullmatch(word.surface) else MAX_IDF
    return crc32(spelling.encode()), min(frozen_space().idf(word.lemma), cap)
