"""Text cut into pieces for highlighting. Templates escape each piece, so no markup is ever built from a page."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from filters.findings import Finding, Stage

MARGIN = 45
_LONGEST_MATCH = 300


class Piece(NamedTuple):
    text: str
    kinds: str
    """The kinds of the spans that cover it, between spaces."""


@dataclass(frozen=True, slots=True)
class Excerpt:
    field: str
    before: str
    match: str
    after: str

    @classmethod
    def around(cls, finding: Finding, text: str) -> "Excerpt":
        start, end = finding.start, min(finding.end, finding.start + _LONGEST_MATCH)
        before = "…" * (start > MARGIN) + text[max(0, start - MARGIN) : start]
        after = text[end : end + MARGIN] + "…" * (end + MARGIN < len(text))
        return cls(finding.field, before, text[start:end], after)


def pieces(text: str, spans: Iterable[tuple[int, int, str]]) -> list[Piece]:
    """Spans may overlap, and may reach past the end of `text`."""
    edges = sorted(edge for start, end, kind in spans for edge in ((start, 1, kind), (end, -1, kind)))
    cut, position, open_kinds = [], 0, Counter[str]()
    for place, step, kind in [*edges, (len(text), 0, "")]:
        if piece := text[position:place]:
            cut.append(Piece(piece, " ".join(sorted(+open_kinds))))
        position = max(position, place)
        open_kinds[kind] += step
    return cut


def highlight_for(finding: Finding, is_cause: bool) -> str:
    if finding.stage == Stage.MEANING:
        return "passage"
    return "cause" if is_cause else "hit"
