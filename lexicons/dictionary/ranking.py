"""Chooses the words of a text, and puts their entries and senses in order, by the weights that `training` learnt."""

import gzip
import math
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from itertools import accumulate, repeat
from operator import itemgetter
from pathlib import Path

from analysis.scripts import to_hiragana
from lexicons.dictionary.bundled import Edition
from lexicons.dictionary.candidates import Candidate, Lattice, Options, spans_on_a_path
from lexicons.dictionary.entries import Sense
from lexicons.dictionary.features import (
    Family,
    Surroundings,
    context_features,
    features_in,
    own_features,
    sense_features,
    written_form,
)

WEIGHTS_FILE = Path(__file__).with_name("weights.tsv.gz")

_HOPELESS = 7.0
"""In log odds. Neighbours all but never make up so much against another entry for the same span."""
_HOPELESS_BARE = 4.0

_Edge = tuple[int, int, Candidate, float]
"""A start, an end, the candidate as if it began the text, and its score."""


class Ranking:
    """A path is a run of candidates that covers the text. Its score is the sum of theirs."""

    def __init__(self, lattice: Lattice, edition: Edition) -> None:
        self.lattice = lattice
        self._around = Surroundings(lattice)
        hopeful = _hopeful(lattice, edition)
        # Neighbours cost the most to weigh, and change nothing for a word that has no rival.
        changes = [0] * (len(lattice.text) + 1)
        for start, end, _, _ in hopeful:
            changes[start] += 1
            changes[end] -= 1
        rivalry = list(accumulate(changes))
        self._edges = [
            (start, end, each, score + sum(map(_family_score, context_features(each, self._around, start))))
            if rivalry[start] > 1
            else (start, end, each, score)
            for start, end, each, score in hopeful
        ]

    def best_path(self, start: int = 0, end: int | None = None) -> list[Candidate]:
        """Of the whole text, or of the pieces of one span of it. Empty for a span that has no pieces."""
        edges = self._edges
        if end is None:
            end = len(self.lattice.text)
        else:
            edges = [edge for edge in edges if start <= edge[0] and edge[1] <= end and edge[:2] != (start, end)]
        _, last = _forward(edges, start)
        path = []
        while end in last:
            end, candidate = last[end]
            path.append(candidate.moved(end))
        return path[::-1]

    def as_one_word(self) -> Candidate | None:
        """The likeliest entry that is the whole text."""
        whole = [edge for edge in self._edges if edge[1] == len(self.lattice.text) and edge[0] == 0 and edge[2].entry]
        return max(whole, key=itemgetter(3))[2] if whole else None

    def rivals(self, offset: int) -> list[tuple[Candidate, float]]:
        """The candidates over an offset, best first, each with how far its best path falls behind the best of all."""
        before, after = self._totals
        behind = [
            (each.moved(start), after[0] - before.get(start, -math.inf) - score - after.get(end, -math.inf))
            for start, end, each, score in self._edges
            if start <= offset < end
        ]
        return sorted(behind, key=itemgetter(1))

    def senses(self, candidate: Candidate, reading: str) -> list[Sense]:
        """The likeliest, then the others in the dictionary's order."""
        senses = possible_senses(candidate, reading)
        if len(senses) > 1:
            best = max(senses, key=lambda sense: _score(sense_features(candidate, sense, self._around)))
            senses.sort(key=lambda sense: sense is not best)
        return senses

    @cached_property
    def _totals(self) -> tuple[dict[int, float], dict[int, float]]:
        """The best score up to each offset, and from it."""
        after = {len(self.lattice.text): 0.0}
        for start, end, _, score in reversed(self._edges):
            if end in after:
                after[start] = max(after.get(start, -math.inf), score + after[end])
        return _forward(self._edges, 0)[0], after


def possible_senses(candidate: Candidate, reading: str) -> list[Sense]:
    """Without those that are limited to another spelling or reading. Kana may stand for any spelling."""
    span, entry = candidate
    assert entry is not None
    form = written_form(entry, span)
    ours = {form.text, *(each.text for each in entry.readings if to_hiragana(each.text) == reading)}
    if form in entry.readings:
        ours.update(each.text for each in entry.spellings)
    return [sense for sense in entry.senses if not sense.only or ours.intersection(sense.only)] or list(entry.senses)


def _hopeful(lattice: Lattice, edition: Edition) -> list[_Edge]:
    """By their own scores, in the order of their starts, and each on some path through the text."""
    found: dict[tuple[int, int, int | None], _Edge] = {}
    best: dict[tuple[int, int], float] = {}
    in_kana = lattice.in_kana
    for start, options in lattice.proposals(edition):
        said = lattice.said(start, start + options.kanji_stem) if options.kanji_stem else ""
        for length, entry_id, candidate, score in _own_scores(options, said, start in in_kana):
            if (key := (start, end := start + length, entry_id)) not in found:
                found[key] = start, end, candidate, score
                if score > best.get((start, end), -math.inf):
                    best[start, end] = score
    passed = spans_on_a_path(sorted(best), len(lattice.text))
    edges = [
        edge
        for (start, end, entry_id), edge in found.items()
        if (start, end) in passed and edge[3] > best[start, end] - (_HOPELESS if entry_id else _HOPELESS_BARE)
    ]
    return sorted(edges, key=itemgetter(0))


def _forward(edges: list[_Edge], first: int) -> tuple[dict[int, float], dict[int, tuple[int, Candidate]]]:
    totals, last = {first: 0.0}, {}
    for start, end, candidate, score in edges:
        if start in totals and (total := totals[start] + score) > totals.get(end, -math.inf):
            totals[end], last[end] = total, (start, candidate)
    return totals, last


@lru_cache(maxsize=40_000)
def _own_scores(options: Options, said: str, in_kana: bool) -> list[tuple[int, int | None, Candidate, float]]:
    """Each with its length and its entry's id, but for those that another of the same length leaves hopeless."""
    scored = [(each, _score(own_features(each, said, in_kana))) for each in options.candidates]
    best = {each.span.end: score for each, score in sorted(scored, key=itemgetter(1))}
    return [
        (each.span.end, each.entry_id, each, score) for each, score in scored if score > best[each.span.end] - _HOPELESS
    ]


@lru_cache(maxsize=40_000)
def _family_score(family: Family) -> float:
    return _score(features_in(family))


def _score(features: Iterable[str]) -> float:
    return sum(map(_weights().get, features, repeat(0.0)))


@cache
def _weights() -> dict[str, float]:
    rows = (line.rpartition("\t") for line in gzip.decompress(WEIGHTS_FILE.read_bytes()).decode().split("\n"))
    number = cache(float)  # a few hundred values recur
    return {feature: number(weight) for feature, _, weight in rows}
