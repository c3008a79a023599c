"""SQLite plans without statistics here, so what it chooses for an empty table it also chooses for millions of rows."""

import pytest
from django.db import connection

from backend.corpus.models import Page, State
from backend.corpus.sweep import long_stale_pages, stale_pages
from backend.reading.preparing import unprepared_pages
from backend.search.indexer import unindexed_pages


@pytest.mark.skipif(connection.vendor != "sqlite", reason="reads SQLite's plans")
@pytest.mark.parametrize(
    ("pages", "index"),
    [
        (lambda: Page.objects.filter(group__in=range(50), state=State.PUBLISHED), "page_grouped"),
        (lambda: unindexed_pages().order_by("id"), "page_unindexed"),
        (stale_pages, "page_stale"),
        (lambda: long_stale_pages().values("id"), "page_long"),
        (unprepared_pages, "page_unprepared"),
    ],
)
def test_a_frequent_query_reads_only_the_pages_that_it_wants(db, pages, index):
    plan = pages().explain()
    assert index in plan
    assert all("INDEX" in step for step in plan.splitlines() if "SCAN" in step)
