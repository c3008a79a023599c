"""A page's sentences that could be examples, as they are stored: enough to choose among them without its text."""

import zlib
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from analysis.sentences import Span
from analysis.standalone import is_whole, looks_whole
from analysis.terms import word_terms
from analysis.tokens import Analysis
from analysis.words import Word, per_word
from backend.search.query.model import Clause, Forms, Grammar, Pattern, Phrase, Query
from lexicons.difficulty import SCALE, profiles
from lexicons.grammar.matcher import Uses
from lexicons.grammar.packing import index_term

_BITS = 256
_BITS_A_TERM = 3

EXAMPLE = np.dtype(
    [("start", "<u4"), ("length", "u1"), ("difficulty", "<f4"), ("gist", "<u4"), ("terms", f"V{_BITS // 8}")]
)
"""Sentences with one `gist` differ only in pronouns, numbers, particles or endings. `terms` is a Bloom filter."""


def whole_sentences(text: Analysis) -> dict[Span, list[Word]]:
    """Those that can stand alone, with their words."""
    likely = [span for span in text.sentences if looks_whole(text.text[slice(*span)])]
    ranges = (text.word_range(*span) for span in likely)
    sentences = zip(likely, (text.words[each.start : each.stop] for each in ranges), strict=True)
    return {span: words for span, words in sentences if is_whole(words)}


def pack_examples(text: Analysis, sentences: dict[Span, list[Word]], grammar: Uses) -> bytes:
    if not sentences:
        return b""
    edges = sorted({0, *(edge for span in sentences for edge in span if edge < text.ends[-1])})
    profile_at = dict(zip(edges, profiles(text, edges, grammar), strict=True))
    points = dict.fromkeys(edges, 0)
    for point, places in grammar.items():
        bits = _bits(index_term(point.number))
        for place in places:
            points[edges[bisect_right(edges, place[0][0]) - 1]] |= bits
    rows = []
    for (start, end), words in sentences.items():
        gist = " ".join([word.lemma for word in words if word.is_content]) or text.text[start:end]
        terms = reduce(or_, map(_word_bits, words), points[start]).to_bytes(_BITS // 8, "little")
        rows.append((start, end - start, SCALE.assess(profile_at[start]).difficulty, zlib.crc32(gist.encode()), terms))
    return np.array(rows, EXAMPLE).tobytes()


def may_hold(examples: NDArray[np.void], query: Query) -> NDArray[np.bool_]:
    """True for each sentence that holds every clause, and for about one in a hundred of the others."""
    held = np.frombuffer(examples["terms"].tobytes(), np.uint64).reshape(-1, _BITS // 64)
    possible = np.ones(len(examples), bool)
    for choices in (choices for clause in query.clauses for choices in _requirements(clause)):
        wanted = np.frombuffer(b"".join([each.to_bytes(_BITS // 8, "little") for each in choices]), np.uint64)
        wanted = wanted.reshape(-1, 1, _BITS // 64)
        possible &= (held & wanted == wanted).all(axis=2).any(axis=0)
    return possible


def _requirements(clause: Clause) -> list[list[int]]:
    """A sentence must have all the bits of one choice from each list."""
    match clause:
        case Phrase(forms=forms):
            return [_choices(forms)]
        case Pattern(parts=parts):
            return list(map(_choices, parts))
        case Grammar(points=points, mention=mention):
            return [[_bits(index_term(point.number)) for point in points] + _choices(mention.forms if mention else ())]
    return []


def _choices(forms: Forms) -> list[int]:
    return [_all_bits(form.terms) for form in forms]


@per_word
def _word_bits(word: Word) -> int:
    return _all_bits(word_terms([word]))


def _all_bits(terms: Iterable[str]) -> int:
    return reduce(or_, map(_bits, terms), 0)


@lru_cache(maxsize=2_000)
def _bits(term: str) -> int:
    return reduce(or_, (1 << byte for byte in zlib.crc32(term.encode()).to_bytes(4, "little")[:_BITS_A_TERM]))
