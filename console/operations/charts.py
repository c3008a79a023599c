"""The geometry of the dashboard's charts. Templates draw it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

WIDTH, HEIGHT = 300, 60


@dataclass(frozen=True, slots=True)
class Trend:
    """Counts over time, from zero up, in a box of `WIDTH` by `HEIGHT`."""

    points: str
    peak: int
    change: int
    since: datetime
    until: datetime

    @classmethod
    def of(cls, series: Sequence[tuple[datetime, int]]) -> "Trend":
        (since, first), (until, last) = series[0], series[-1]
        peak = max(count for _, count in series)
        across = [((when - since) / (until - since), count) for when, count in series] if until > since else []
        points = (
            f"{share * WIDTH:.1f},{HEIGHT - 1 - count / (peak or 1) * (HEIGHT - 6):.1f}"
            for share, count in across or [(0, last), (1, last)]
        )
        return cls(" ".join(points), peak, last - first, since, until)


class Segment(NamedTuple):
    kind: str
    size: int
    percent: float


class Bar(NamedTuple):
    label: object
    segments: list[Segment]
    total: int
    url: str = ""


def bars(rows: Iterable[tuple[object, dict[str, int], str]]) -> list[Bar]:
    """From each row's label, counts by kind, and link. The longest bar fills the width."""
    rows = list(rows)
    longest = max((sum(counts.values()) for _, counts, _ in rows), default=0) or 1
    return [
        Bar(
            label,
            [Segment(k, n, round(100 * n / longest, 1)) for k, n in counts.items() if n],
            sum(counts.values()),
            url,
        )
        for label, counts, url in rows
    ]
