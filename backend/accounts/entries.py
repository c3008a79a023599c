"""A learner's rows, each beside what the gate admits of its page today."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

from django.contrib.auth.models import User

from backend.accounts.access import shown_to
from backend.accounts.models import Bookmark, KeptWord, Link, Visit
from backend.corpus.gate import Shown

Row = TypeVar("Row", Bookmark, KeptWord, Link, Visit)

_PAGES_IN_MEMORY = 100


@dataclass(frozen=True)
class Entry(Generic[Row]):
    row: Row
    page: Shown | None


def with_pages(user: User, rows: Iterable[Row]) -> Iterator[Entry[Row]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, _PAGES_IN_MEMORY)):
        shown = shown_to(user, [row.page_id for row in batch])
        yield from (Entry(row, shown.get(row.page_id or 0)) for row in batch)
