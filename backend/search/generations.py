"""Which index is searched."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from analysis.terms import ANALYSER_VERSION
from backend.search.engines import Engine, IndexDamaged, SearchUnavailable, open_engine
from backend.search.models import Generation

STAMP = f"schema 1, analyser {ANALYSER_VERSION}"


@contextmanager
def active_engine() -> Iterator[Engine]:
    """The index to search. Damage that shows while it is used is noted, and the worker then rebuilds it."""
    with connection.cursor() as cursor:  # on every search, so without the ORM's cost
        cursor.execute("SELECT engine, name FROM search_generation WHERE active")
        row = cursor.fetchone()
    if row is None:
        raise SearchUnavailable("The index has not been built yet.")
    engine, name = row
    try:
        yield open_engine(engine, name)
    except IndexDamaged:
        Generation.objects.filter(name=name).update(damaged=True)
        raise
