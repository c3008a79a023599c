"""Which grammar points a text uses, and where."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from analysis.sentences import Span
from analysis.tokens import Analysis, analyse
from analysis.words import Word, per_word
from lexicons.grammar.automaton import Automaton, Symbol
from lexicons.grammar.catalogue import Point, points, points_by_id
from lexicons.grammar.patterns import Graph, Part

Place = tuple[Span, ...]
"""One use of a point: a span for each of its parts, such as しか and ない."""
Uses = dict[Point, list[Place]]
Pattern = tuple[Part, ...]

_SPACES = " 　\t\r"
"""Books for beginners put them between words."""
_BASICS = 4
_ECHO_REACH = 3
"""How many words before a match the first of a repeated pair may stand: 読んだことは読んだが."""


class Rules(NamedTuple):
    automaton: Automaton
    patterns: dict[Point, list[Pattern]]
    by_first_part: dict[Part, list[tuple[Point, Pattern]]]
    look_alikes: dict[Point, list[Pattern]]
    edge: Symbol
    """What stands before and after a text."""


@cache
def rules() -> Rules:
    graph = Graph()
    patterns = {point: list(map(graph.add, point.patterns)) for point in points()}
    by_first_part: dict[Part, list[tuple[Point, Pattern]]] = {}
    for point in points():
        for pattern in patterns[point]:
            by_first_part.setdefault(pattern[0], []).append((point, pattern))
    look_alikes = {point: list(map(graph.add, _look_alikes(point))) for point in points()}
    automaton = Automaton(graph)
    return Rules(automaton, patterns, by_first_part, look_alikes, automaton.symbol(analyse("。").words[0]))


def _look_alikes(point: Point) -> Iterator[str]:
    for source in point.unless:
        yield from points_by_id()[source[1:]].patterns if source.startswith("@") else [source]


def grammar_in(analysis: Analysis, *, basics: int | None = _BASICS) -> Uses:
    """Each point's places are in order.

    Of the points of N5, which are in every sentence, only the first `basics` matches of a pattern are worked out.
    """
    scan = _Scan(analysis)
    matches: Uses = {}
    by_first_part = rules().by_first_part
    for part in scan.parts:
        for point, pattern in by_first_part.get(part, ()):
            if found := scan.matches(pattern, basics if point.level == 5 else None):
                matches.setdefault(point, []).extend(found)
    return {point: places for point, found in matches.items() if (places := scan.places(point, found))}


def grammar_at(analysis: Analysis, span: Span) -> list[tuple[Point, Place]]:
    """The points that a word is part of, the most particular first: なければならない before ない."""
    found = [
        (point, place)
        for point, places in grammar_in(analysis, basics=None).items()
        for place in places
        if any(start < span[1] and span[0] < end for start, end in place)
    ]
    return sorted(found, key=lambda use: (-sum(end - start for start, end in use[1]), use[0].level, use[0].number))


def symbols_of(words: Iterable[Word]) -> list[Symbol]:
    return [symbol for word in words for symbol in _units(word)[0]]


class _Scan:
    """A text as the automaton read it. Until `places` turns them into offsets, spans count symbols."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        units = list(map(_units, analysis.words))
        symbols, tails = zip(*units, strict=True) if units else ((), ())
        self._symbols = [rules().edge, *chain.from_iterable(symbols), rules().edge]
        word_ends = np.array(analysis.ends, np.intp)
        ends = word_ends.repeat(list(map(len, tails))) - np.frombuffer(b"".join(tails), np.uint8)
        # A compound written in fewer characters than it normalises to (㍿) would reach back before its start.
        self._ends: list[int] = np.maximum.accumulate(np.append(0, ends)).tolist()
        self._is_spaced = not all(tails)
        self.parts = rules().automaton.scan(self._symbols)

    def matches(self, pattern: Pattern, most: int | None = None) -> list[Place]:
        if len(pattern) == 1:
            return list(zip(self.parts.get(pattern[0], [])[:most], strict=True))
        if not all(part in self.parts for part in pattern):
            return []
        tightest = {chain[-1]: chain for chain in islice(self._chains(pattern), most)}
        return list(tightest.values())

    def places(self, point: Point, matches: list[Place]) -> list[Place]:
        """Of matches that overlap, the one that starts first and is longest."""
        for pattern in rules().look_alikes[point]:
            alike = {index for match in self.matches(pattern) for index in range(match[0][0], match[-1][1])}
            matches = [match for match in matches if alike.isdisjoint(range(match[0][0], match[-1][1]))]
        if point.repeats:
            matches = list(filter(self._repeats, matches))
        if len(matches) > 1:
            matches.sort(key=lambda match: (match[0][0], -match[-1][1]))
        places, reached = [], 0
        for match in matches:
            if match[0][0] >= reached:
                reached = match[-1][1]
                places.append(tuple(map(self._span, match)))
        return places

    def _chains(self, pattern: Pattern) -> Iterator[Place]:
        sentences = self._analysis.sentences
        for first in self.parts[pattern[0]]:
            chain = [first]
            for part in pattern[1:]:
                spans = self.parts[part]
                if (nearest := bisect_left(spans, (chain[-1][1],))) == len(spans):
                    break
                chain.append(spans[bisect_left(spans, (spans[nearest][0] + 1,)) - 1])  # the longest that starts there
            else:
                sentence = sentences[bisect_right(sentences, (self._ends[first[0]],)) - 1]
                if self._ends[chain[-1][1] - 1] <= sentence[1]:
                    yield tuple(chain)

    def _repeats(self, match: Place) -> bool:
        start, end = self._ends[max(0, match[0][0] - 1 - _ECHO_REACH)], self._ends[match[-1][1] - 1]
        words = [word for word, *_ in self._analysis.tokens(start, end)]
        lemmas = [word.lemma for word in words if word.pos[0] not in ("助詞", "助動詞", "補助記号")]
        return len(set(lemmas)) < len(lemmas)

    def _span(self, match: Span) -> Span:
        """With the inflection that follows (てしまいました, not てしまい), and without a full stop."""
        first, stop = match
        if stop - first > 1 and "Stop" in self._symbols[stop - 1].traits:
            stop -= 1
        while "Stem" in self._symbols[stop - 1].traits and "Ending" in self._symbols[stop].traits:
            stop += 1
        start, end = self._ends[first - 1], self._ends[stop - 1]
        return (end - len(self._analysis.text[start:end].lstrip(_SPACES)) if self._is_spaced else start), end


@per_word
def _units(word: Word) -> tuple[tuple[Symbol, ...], bytes]:
    """The symbols of its shortest units; and for each, how many of the word's characters come after it."""
    symbols, tails, left = [], bytearray(), len(word.surface)
    for unit in word.parts or (word,):
        left -= len(unit.surface)
        if unit.surface.strip(_SPACES):
            symbols.append(rules().automaton.symbol(unit))
            tails.append(min(left, 255))
    return tuple(symbols), bytes(tails)
