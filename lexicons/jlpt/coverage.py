"""The share of a page's words that a learner knows. Its words are stored, so that no search has to analyse a page."""

import struct
from collections import Counter
from collections.abc import Mapping
from zlib import crc32

from analysis.tokens import Analysis
from analysis.words import Word, per_word
from lexicons.jlpt.levels import word_level

OPENING = 1000
"""Characters of a page that stand for all of it."""
COVERAGE_VERSION = 1
"""Raise it when what is stored of some text changes."""

# For each distinct word: keys of its lemma and of its base, its level or 0, and how often it is used.
_RECORD = struct.Struct("<IIBH")


def pack_words(analysis: Analysis) -> bytes:
    counts = Counter(filter(None, map(_facts, analysis.words[: analysis.word_range(0, OPENING).stop])))
    return b"".join([_RECORD.pack(*facts, count) for facts, count in counts.items()])


class Vocabulary:
    """The JLPT lists up to a level, but for the words that are `marked` as known or as not."""

    def __init__(self, level: int, marked: Mapping[str, bool]) -> None:
        self._level = level
        self._marked = {_key(word): is_known for word, is_known in marked.items()}

    def known_share(self, packed_words: bytes) -> float:
        """Of the running content words."""
        known = total = 0
        mark, own = self._marked.get, self._level
        for lemma, base, level, count in _RECORD.iter_unpack(packed_words):
            known += count * mark(lemma, mark(base, level >= own))
            total += count
        return known / total if total else 0.0


@per_word
def _facts(word: Word) -> tuple[int, int, int] | None:
    """Names and Latin letters are not vocabulary. A compound is no harder than its hardest part."""
    if not word.is_content or word.pos[1] == "固有名詞" or word.surface.isascii():
        return None
    level = max(word_level(word) or 0, min((word_level(part) or 0 for part in word.parts), default=0))
    return _key(word.lemma), _key(word.base), level


def _key(word: str) -> int:
    return crc32(word.encode())
