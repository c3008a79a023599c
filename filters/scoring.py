"""What the weighted findings of one category add up to, passage by passage."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from filters.findings import Finding, Stage
from filters.meaning.context import CONTEXT_RULE, level_at
from filters.passages import STRIDE, passages_at
from lexicons.sensitive.starter import CATEGORIES

CLEARED = 0.6
"""What is left of a term's weight in a passage that reads as innocent."""
_DECAY = 0.8
"""Each further term counts this much of the one before, so that a list of ordinary words never adds up to harm."""

_DWELT_ON = "sexual"
"""The one category whose subject is itself unfit for children, however calmly it is discussed."""
_STRETCH = 1200
_LOADED = 0.35
_A_MENTION = 0.25
_MOST_FOR_DWELLING = 2.0


class Score(NamedTuple):
    category: str
    value: float
    findings: list[Finding]


def scores(findings: Sequence[Finding]) -> Iterator[Score]:
    weighted = [finding for finding in findings if finding.action is None and finding.weight]
    readings = [finding for finding in weighted if finding.stage == Stage.MEANING]
    yield from (Score(reading.category, reading.weight, [reading]) for reading in readings)

    profiles = {f.field: f.evidence for f in findings if f.stage == Stage.MEANING and f.rule == CONTEXT_RULE}
    passages: dict[tuple[str, str, int], list[Finding]] = defaultdict(list)
    for hit in weighted:
        if hit.stage == Stage.LEXICON:
            for number in passages_at(hit.start):
                passages[hit.category, hit.field, number].append(hit)
    for (category, field, number), hits in passages.items():
        value = _sum_of_terms(hits)
        # Meaning has nothing to say about a category that an admin has made up.
        level = level_at(profiles.get(field, ""), number) if category in CATEGORIES else None
        if level is not None:
            value = value + level if level else value * CLEARED
            hits += [reading for reading in readings if (reading.field, reading.start) == (field, number * STRIDE)]
        yield Score(category, round(value, 3), hits)
    yield from _dwelling(
        [hit for hit in weighted if (hit.stage, hit.category, hit.field) == (Stage.LEXICON, _DWELT_ON, "text")]
    )


def _dwelling(hits: list[Finding]) -> Iterator[Score]:
    """The stretch that comes back to loaded terms most often. One term alone may have another sense: ローター."""
    places = list({hit.start: hit for hit in sorted(hits, key=lambda hit: (hit.start, hit.weight))}.values())
    best: tuple[int, list[Finding]] = 0, []
    for first, hit in enumerate(places):
        stretch = places[first : bisect_left(places, hit.start + _STRETCH, key=lambda other: other.start)]
        mentions = sum(each.weight >= _LOADED for each in stretch)
        if mentions > best[0] and len({each.rule for each in stretch}) > 1:
            best = mentions, stretch
        if best[0] * _A_MENTION >= _MOST_FOR_DWELLING:
            break
    if best[0]:
        yield Score(_DWELT_ON, min(_MOST_FOR_DWELLING, best[0] * _A_MENTION), best[1])


def _sum_of_terms(hits: list[Finding]) -> float:
    """`hits` are in the order of the text. A term counts once, and a term inside another adds nothing to it."""
    places: list[Finding] = []
    for hit in hits:
        if not places or hit.end > places[-1].end:
            places.append(hit)
        elif hit.weight > places[-1].weight:
            places[-1] = hit
    weights = sorted({hit.rule: hit.weight for hit in places}.values(), reverse=True)
    return sum(weight * _DECAY**rank for rank, weight in enumerate(weights))
