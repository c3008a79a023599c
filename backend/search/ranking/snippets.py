"""The sentence that a result shows, and what is marked in it."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import chain, compress, tee
from operator import attrgetter
from typing import NamedTuple

from analysis.sentences import MAX_SENTENCE_LENGTH, Span, sentence_around, sentences_from
from backend.search.query.matching import Found, Searchable, stretches
from backend.search.query.model import Forms
from filters.fragments import MAX_FRAGMENT

_NEEDLE = attrgetter("needle")
_NEAR = 50
_SHORTEST_TELLING = 15
"""A shorter sentence is usually a heading, and says less than the next occurrence would."""


class Snippet(NamedTuple):
    text: str
    highlights: list[Span]


def snippet_of_matches(text: str, matches: Sequence[Found]) -> Snippet:
    """The sentence where most of the clauses meet."""
    starts = [[place[0][0] for place in found.places] for found in matches]
    places = sorted(place for found in matches for place in found.places)
    if len(matches) > 1:
        places.sort(key=lambda place: -_clauses_near(place[0][0], starts))
    if not places:
        return opening(text)
    sentence = first = sentence_of(text, places[0])
    for place in places[1:3]:
        as_good = _clauses_near(place[0][0], starts) == _clauses_near(places[0][0][0], starts)
        if sentence[1] - sentence[0] < _SHORTEST_TELLING and as_good:
            sentence = sentence_of(text, place)
    if sentence[1] - sentence[0] < _SHORTEST_TELLING:
        sentence = first
    return _cut(text, sentence, [span for place in places for span in place])


def snippet_of_words(page: Searchable, sentence: Span, forms: Forms) -> Snippet:
    """A sentence, given as a stretch of the page's terms, with whichever of the forms it has."""
    own = page.terms.string[slice(*sentence)]
    present = compress(forms, map(own.__contains__, map(_NEEDLE, forms)))
    whole, *marked = page.terms.text_spans(page.text, [sentence, *stretches(present, page.terms.string, *sentence)])
    return _cut(page.text, whole, marked)


def opening(text: str) -> Snippet:
    first, sentences = tee(sentences_from(text, 0, 2 * MAX_SENTENCE_LENGTH))
    telling = (span for span in sentences if span[1] - span[0] >= _SHORTEST_TELLING)
    return _cut(text, next(chain(telling, first), (0, 0)), [])


def sentence_of(text: str, place: Sequence[Span]) -> Span:
    return sentence_around(text, place[0][0], place[-1][1])


def merged(spans: Iterable[Span], start: int, end: int) -> list[Span]:
    """What of the spans lies in a stretch, counted from its start, with those that touch joined."""
    joined: list[Span] = []
    reached = start
    for first, last in sorted(spans):
        if last > reached and first < end and first < last:
            if first <= reached:
                first = joined.pop()[0] + start if joined else start
            reached = last if last < end else end
            joined.append((first - start, reached - start))
    return joined


def _clauses_near(position: int, starts: list[list[int]]) -> int:
    return sum(bisect_left(each, position - _NEAR) < bisect_left(each, position + _NEAR) for each in starts)


def _cut(text: str, sentence: Span, highlights: list[Span]) -> Snippet:
    start, end = sentence
    if end - start > MAX_FRAGMENT:
        inside, reach = merged(highlights, start, end), MAX_FRAGMENT - 20
        shown = [
            sum([b - a for a, b in inside[index:] if a - first < reach]) for index, (first, _) in enumerate(inside)
        ]
        focus = start + inside[shown.index(max(shown))][0] if inside else start
        start = max(start, min(focus - 20, end - MAX_FRAGMENT))
        end = start + MAX_FRAGMENT
    return Snippet(text[start:end], merged(highlights, start, end))
