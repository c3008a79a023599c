"""What the weighted findings of one category add up to, passage by passage."""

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
