"""What a learner may ask of a search besides its words."""

from dataclasses import dataclass
from datetime import date

from backend.search.engines.query import Order

MAX_DEPTH = 1_000
"""No search is paged further than this many results."""

SORTS: dict[str, Order | None] = {
    "relevance": None,
    "easiest": Order("difficulty"),
    "hardest": Order("difficulty", descending=True),
    "shortest": Order("length"),
    "longest": Order("length", descending=True),
    "oldest": Order("date"),
    "newest": Order("date", descending=True),
    "site": Order("site_order"),
}


@dataclass(frozen=True, slots=True)
class Filters:
    levels: frozenset[int] = frozenset()
    min_length: int | None = None
    max_length: int | None = None
    since: date | None = None
    until: date | None = None
    sites: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Options:
    filters: Filters = Filters()
    sort: str = "relevance"
    offset: int = 0
    limit: int = 10
