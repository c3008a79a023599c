"""Annotated sentences as they are stored. One can be read without parsing the others.

Before compression each is a line: its start, its difficulty and each of its words as JSON, with tabs between them.
"""

import sys
from collections.abc import Mapping
from functools import lru_cache

import orjson

from analysis.furigana.alignment import Ruby
from analysis.words import WordClass
from lexicons.annotation import AnnotatedSentence, AnnotatedWord
from lexicons.dictionary.meanings import Usage
from lexicons.difficulty import Assessment

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_WORDS_CACHED = 30_000


def pack(sentences: Mapping[int, AnnotatedSentence]) -> bytes:
    """By their starts."""
    lines = [
        b"\n%d\t%r\t%b" % (start, sentence.difficulty, b"\t".join(map(_packed, sentence.words)))
        for start, sentence in sentences.items()
    ]
    return zstd.compress(b"".join(lines) + b"\n")


class PackedSentences:
    def __init__(self, packed: bytes) -> None:
        self._lines = zstd.decompress(packed)

    def at(self, start: int) -> AnnotatedSentence | None:
        if (first := self._lines.find(b"\n%d\t" % start) + 1) == 0:
            return None
        _, difficulty, *rows = self._lines[first : self._lines.index(b"\n", first)].split(b"\t")
        words = list(map(_unpacked, rows))
        return AnnotatedSentence("".join([word.text for word in words]), *Assessment.of(float(difficulty)), words)


@lru_cache(maxsize=_WORDS_CACHED)
def _packed(word: AnnotatedWord) -> bytes:
    return orjson.dumps([getattr(word, name) for name in AnnotatedWord.__slots__], tuple)


@lru_cache(maxsize=_WORDS_CACHED)
def _unpacked(row: bytes) -> AnnotatedWord:
    text, lemma, base, reading, pos, level, entry, usage, readable_level, ruby, authors = orjson.loads(row)
    return AnnotatedWord(
        *(text, lemma, base, reading, WordClass(pos), level, entry, usage and Usage._make(usage), readable_level),
        *(tuple(map(Ruby._make, each)) for each in (ruby, authors)),
    )
