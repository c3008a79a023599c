"""A page's collocations as they are stored: enough to count them, and to choose an example, without its text."""

import re
import zlib
from bisect import bisect_right
from collections.abc import Container

import numpy as np

from analysis.collocations import PairKind, pairs_in
from analysis.sentences import Span
from analysis.tokens import Analysis

PAIR_KINDS = list(PairKind)
PAIR = np.dtype(
    [
        *((name, "<u4") for name in ("first", "second", "start", "wording")),
        *((name, "<u2") for name in ("link", "spelling", "sentence_length")),
        *((name, "u1") for name in ("kind", "length", "stem_length", "is_whole")),
        ("ending", "<U2"),
    ]
)
"""`first`, `second`, `link` and `spelling` are hashes. So is `wording`, which the uses in a stock notice share."""

_LONGEST = 60
_LONGEST_ENDING = 2
_TOO_LONG_FOR_CHANCE = 15
_CLAUSE_END = re.compile("[、，「」『』（）()]")


def hash_of(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def pack_pairs(analysis: Analysis, whole: Container[Span]) -> bytes:
    """`whole` has the sentences that can stand alone."""
    text, sentences, rows = analysis.text, analysis.sentences, []
    starts = [start for start, _ in sentences]
    cuts = sorted({*starts, *map(re.Match.end, _CLAUSE_END.finditer(text)), len(text)})
    for kind, (first, link, second), (start, end), stem_end, ending in pairs_in(analysis):
        sentence = sentences[bisect_right(starts, start) - 1]
        if (
            sentence[0] <= start < stem_end <= end <= min(sentence[1], start + _LONGEST)
            and len(ending) <= _LONGEST_ENDING
        ):
            clause = text[cuts[(at := bisect_right(cuts, start)) - 1] : min(cuts[at], sentence[1])]
            wording = clause if len(clause) >= _TOO_LONG_FOR_CHANCE else text[slice(*sentence)]
            rows.append(
                (
                    *(hash_of(first), hash_of(second), start, hash_of(wording)),
                    *(hash_of(link) % 2**16, hash_of(text[start:stem_end] + ending) % 2**16, sentence[1] - sentence[0]),
                    *(PAIR_KINDS.index(kind), end - start, stem_end - start, sentence in whole, ending),
                )
            )
    return np.array(rows, PAIR).tobytes()
