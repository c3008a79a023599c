"""Which index is searched, and whether it can be."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import get_args

from django.db import DatabaseError

from backend.driver import select
from backend.search.engines import Engine, IndexDamaged, IndexedPage, SearchUnavailable, open_engine
from backend.search.engines.query import NumberField, Site
from backend.search.models import Generation
from backend.search.page_analysis import ANALYSIS_VERSION

STAMP = f"schema 4, analyser {ANALYSIS_VERSION}"
_LAST_WRITE = Site("(last write)")
"""Finds one entry, which is no page. Its only passage starts at the number of the index's last write."""


@contextmanager
def active_engine() -> Iterator[Engine]:
    """The index to search. Damage that shows while it is used is noted, and the worker then rebuilds it."""
    if not (rows := select("SELECT engine, name FROM search_generation WHERE active")):
        raise SearchUnavailable("The index has not been built yet.")
    engine, name = rows[0]
    try:
        yield open_engine(engine, name)
    except IndexDamaged:
        Generation.objects.filter(name=name).update(damaged=True)
        raise


def write_in_step(entries: Iterable[IndexedPage], removed: Iterable[int]) -> None:
    """Writes to the active index, and numbers the write there and in the database. The caller holds the lock."""
    active = Generation.objects.filter(active=True)
    number = active.get().writes_begun + 1
    active.update(writes_begun=number)
    mark = IndexedPage(
        0, "", "", "", "", "", {number: ""}, [_LAST_WRITE.domain], dict.fromkeys(get_args(NumberField), 0)
    )
    with active_engine() as engine:
        engine.write(chain(entries, [mark]), removed)
    active.update(writes_done=number)


def check_in_step(generation: Generation) -> None:
    """Raises `IndexDamaged` if the index is unreadable, or if it or the database was put back from an older copy."""
    engine = open_engine(generation.engine, generation.name)
    engine.check()
    last = max((hit.passage_start for hit in engine.search(_LAST_WRITE, 10)), default=0)
    if last < generation.writes_done:
        raise IndexDamaged("The index is older than the database.")
    # Read again, because the indexer may have begun a write since.
    if last > generation.writes_begun and Generation.objects.filter(id=generation.id, writes_begun__lt=last).exists():
        raise IndexDamaged("The index is newer than the database.")


def can_search() -> bool:
    try:
        generation = Generation.objects.get(active=True, damaged=False)
        check_in_step(generation)
    except (Generation.DoesNotExist, SearchUnavailable, DatabaseError):
        return False
    return True
