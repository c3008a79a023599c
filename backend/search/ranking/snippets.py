"""The sentence that a result shows, and what is marked in it."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import chain, tee
from typing import NamedTuple

from analysis.sentences import MAX_SENTENCE_LENGTH, Span, sentence_around, sentences_from
from backend.search.query.matching import Found, Searchable, stretches
from backend.search.query.model import Forms
from filters.fragments import MAX_FRAGMENT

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


def snippet_of_words(page: Searchable, sentence: Span, words: Iterable[Forms]) -> Snippet:
    """A sentence, given as a stretch of the page's terms, with whichever of the words it has."""
    string, (start, end) = page.terms.string, sentence
    own = string[start:end]
    present = tuple([form for forms in words for form in forms if form.needle in own])
    whole, *marked = page.terms.text_spans(page.text, [(start, end), *stretches(present, string, start, end)])
    return _cut(page.text, whole, marked)


def opening(text: str) -> Snippet:
    first, sentences = tee(sentences_from(text, 0, 2 * MAX_SENTENCE_LENGTH))
    telling = (span for span in sentences if span[1] - span[0] >= _SHORTEST_TELLING)
    return _cut(text, next(chain(telling, first), (0, 0)), [])


def sentence_of(text: str, place: Sequence[Span]) -> Span:
    return sentence_around(text, place[0][0], place[-1][1])


def merged(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        elif start < end:
            joined.append((start, end))
    return joined


def _clauses_near(position: int, starts: list[list[int]]) -> int:
    return sum(bisect_left(each, position - _NEAR) < bisect_left(each, position + _NEAR) for each in starts)


def _cut(text: str, sentence: Span, highlights: list[Span]) -> Snippet:
    start, end = sentence
    inside = merged((max(a, start), min(b, end)) for a, b in highlights if a < end and b > start)
    if end - start > MAX_FRAGMENT:
        reach = MAX_FRAGMENT - 20
        focus = max(
            inside, key=lambda first: sum(b - a for a, b in inside if 0 <= a - first[0] < reach), default=sentence
        )
        start = max(start, min(focus[0] - 20, end - MAX_FRAGMENT))
        end = start + MAX_FRAGMENT
    return Snippet(
        text[start:end], [(max(a, start) - start, min(b, end) - start) for a, b in inside if a < end and b > start]
    )
