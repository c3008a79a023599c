"""Chooses the words of a text and their entries, by the weights that `training` learnt."""

import math
import sys
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from analysis.furigana.alignment import Ruby
from lexicons.dictionary.bundled import Edition
from lexicons.dictionary.candidates import RUNS_CACHED, Candidate, Options, Placed
from lexicons.dictionary.features import TRAITS, Family, context_features, features_in, own_features, packed_traits
from lexicons.dictionary.lattice import Lattice
from lexicons.dictionary.surroundings import Surroundings
from lexicons.dictionary.weights import UNIT, Indexes, shipped_weights

_HOPELESS = 7 * UNIT
"""Neighbours all but never make up so much against another entry for the same span."""
_HOPELESS_BARE = 4 * UNIT

_SCORED = np.dtype([("score", np.int32), ("traits", TRAITS)])

_Edge = tuple[int, int, int, Candidate]
"""A start, an end, a score, and whose it is."""


class Ranking:
    """A path is a run of candidates that covers the text. Its score is the sum of theirs."""

    def __init__(self, edges: list[_Edge], length: int) -> None:
        """They come in the order of their starts."""
        self._edges, self._length = edges, length

    def best_path(self) -> list[Placed]:
        """A text that is itself in the dictionary was typed as one word."""
        path = _path(self._edges, 0, self._length)
        whole = []
        for start, end, score, candidate in self._edges:
            if start:
                break
            if end == self._length and candidate.entry:
                whole.append((score, candidate))
        return [(0, max(whole, key=itemgetter(0))[1])] if whole and len(path) > 1 else path

    def pieces(self, start: int, end: int) -> list[Placed]:
        """The best path through a span in more than one step, if there is one."""
        inside = [edge for edge in self._edges if start <= edge[0] and edge[1] <= end and edge[:2] != (start, end)]
        return _path(inside, start, end)

    def rivals(self, offset: int) -> list[tuple[Placed, float]]:
        """The candidates over an offset, best first, each with how far its best path falls behind, in log odds."""
        before, after = self._totals
        behind = [
            ((start, candidate), (after[0] - before[start] - score - after[end]) / UNIT)
            for start, end, score, candidate in self._edges
            if start <= offset < end
        ]
        return sorted((each for each in behind if each[1] < math.inf), key=itemgetter(1))

    @cached_property
    def _totals(self) -> tuple[list[float], list[float]]:
        """The best score up to each offset, and from it."""
        after = [-math.inf] * self._length + [0]
        for start, end, score, _ in reversed(self._edges):
            after[start] = max(after[start], score + after[end])
        return _forward(self._edges, 0, self._length)[0], after


def rank(lattices: Sequence[Lattice], around: Surroundings, edition: Edition) -> list[Ranking]:
    """Many texts take little longer than one, since their candidates are weighed together."""
    offsets, scored = [], []
    for first, lattice in zip(around.starts.tolist(), lattices, strict=False):
        proposals, in_kana = lattice.proposals(edition), lattice.in_kana
        offsets += [first + start for start, _, _ in proposals]
        scored += [_scored(options, ruby, start in in_kana) for start, options, ruby in proposals]
    candidates = list(chain.from_iterable(map(itemgetter(0), scored)))
    rows = np.frombuffer(b"".join(map(itemgetter(1), scored)), _SCORED)
    starts = np.array(offsets, np.intp).repeat([len(each) for each, _ in scored])

    # Most forms without their last endings lead nowhere.
    leads_on = np.zeros(around.starts[-1], bool)
    leads_on[starts] = leads_on[around.starts - 1] = True
    useful = np.flatnonzero(leads_on[starts + rows["traits"]["length"]])
    hopeful = useful[_hopeful(starts[useful], rows[useful])]
    starts, scores, traits = starts[hopeful], rows["score"][hopeful], rows["traits"][hopeful]
    ends = starts + traits["length"]
    # Neighbours cost the most to weigh, and change nothing for a word that has no rival.
    size = around.starts[-1]
    contested = np.flatnonzero(np.cumsum(np.bincount(starts, None, size) - np.bincount(ends, None, size))[starts] > 1)
    context = context_features(traits[contested], starts[contested], around)
    scores[contested] += shipped_weights().totals(context, len(contested))

    bounds = starts.searchsorted(around.starts)
    firsts = around.starts[:-1].repeat(np.diff(bounds))
    columns = (starts - firsts).tolist(), (ends - firsts).tolist(), scores.tolist()
    edges = list(zip(*columns, map(candidates.__getitem__, hopeful.tolist()), strict=True))
    return [
        Ranking(edges[first:stop], len(lattice.text))
        for (first, stop), lattice in zip(pairwise(bounds.tolist()), lattices, strict=True)
    ]


def _hopeful(starts: Indexes, rows: NDArray[np.void]) -> Indexes:
    """In the order of their spans, and each span with each entry once."""
    entries = rows["traits"]["entry"]
    spans = starts * (int(rows["traits"]["length"].max(initial=0)) + 1) + rows["traits"]["length"]
    _, span_of = np.unique(spans, return_inverse=True)
    _, kept = np.unique(span_of << 32 | entries, return_index=True)
    kept = kept[np.lexsort((kept, span_of[kept]))]
    best = np.full(len(spans), np.iinfo(np.int32).min, np.int32)
    np.maximum.at(best, span_of[kept], rows["score"][kept])
    return kept[rows["score"][kept] > best[span_of[kept]] - np.where(entries[kept], _HOPELESS, _HOPELESS_BARE)]


def _path(edges: list[_Edge], start: int, end: int) -> list[Placed]:
    last = _forward(edges, start, end)[1]
    path = []
    while step := last[end]:
        path.append(step)
        end = step[0]
    return path[::-1]


def _forward(edges: list[_Edge], first: int, length: int) -> tuple[list[float], list[Placed | None]]:
    totals = [-math.inf] * (length + 1)
    totals[first] = 0
    last: list[Placed | None] = [None] * (length + 1)
    for start, end, score, candidate in edges:
        if (total := totals[start] + score) > totals[end]:
            totals[end], last[end] = total, (start, candidate)
    return totals, last


@lru_cache(maxsize=RUNS_CACHED)
def _scored(options: Options, ruby: tuple[Ruby, ...], in_kana: bool) -> tuple[list[Candidate], bytes]:
    """With a row of `_SCORED` for each, but without those that another of the same length leaves hopeless."""
    scored = [(each, _own_score(each, in_kana)) for each in options.candidates(ruby)]
    best = {each.length: score for each, score in sorted(scored, key=itemgetter(1))}
    scored = [
        (each, score)
        for each, score in scored
        if score > best[each.length] - (_HOPELESS if each.entry else _HOPELESS_BARE)
    ]
    rows = [score.to_bytes(4, sys.byteorder, signed=True) + packed_traits(each) for each, score in scored]
    return [each for each, _ in scored], b"".join(rows)


def _own_score(candidate: Candidate, in_kana: bool) -> int:
    family, rest = own_features(candidate, in_kana)
    return _family_score(family) + shipped_weights().total(rest)


@lru_cache(maxsize=20_000)
def _family_score(family: Family) -> int:
    return shipped_weights().total(features_in(family))
