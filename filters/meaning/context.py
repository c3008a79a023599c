"""How harmful each passage of a field reads, kept in one small finding.

A term that an admin adds later is weighed against it, so a stale page never needs the meaning stage again.
The evidence has a character a passage: a digit for its level in tenths, or a dash where it is not Japanese.
Passages past its end are innocent, and so a field that is innocent throughout needs no finding.
"""

from collections.abc import Sequence

from filters.findings import Finding, Stage
from filters.passages import passage_spans

CONTEXT_RULE = "context"

_FOREIGN = "-"


def context_finding(field: str, length: int, harms: Sequence[float | None]) -> Finding | None:
    profile = "".join(_FOREIGN if harm is None else str(min(9, int(harm * 10))) for harm in harms).rstrip("0")
    return Finding(Stage.MEANING, "", 0, CONTEXT_RULE, field=field, end=length, evidence=profile) if profile else None


def level_at(profile: str, passage: int) -> float | None:
    """Between 0 and 0.9, or None where the model could not read."""
    mark = profile[passage : passage + 1] or "0"
    return None if mark == _FOREIGN else int(mark) / 10


def levels(finding: Finding) -> list[tuple[int, int, float]]:
    """Each passage's start, end and level, for drawing."""
    spans = enumerate(passage_spans(finding.end))
    return [(start, end, level_at(finding.evidence, number) or 0.0) for number, (start, end) in spans]
