"""Compares two editions of a list on disk, so that memory does not grow with them."""

import sqlite3
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any


class ListDiff:
    """Both editions are rows of (pattern, scope, allow); the stored one's have their id in front."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("")  # a temporary file that goes when it is closed
        self._db.executescript("""
            PRAGMA journal_mode = OFF;
            CREATE TABLE read (pattern, scope, allow);
            CREATE TABLE new (pattern, scope, allow, PRIMARY KEY (pattern, scope, allow)) WITHOUT ROWID;
            CREATE TABLE old (id, pattern, scope, allow);
        """)

    def close(self) -> None:
        self._db.close()

    def load_new(self, rows: Iterable[tuple[str, str, bool]]) -> int:
        """Returns how many different ones there are."""
        self._db.executemany("INSERT INTO read VALUES (?, ?, ?)", rows)
        return self._db.execute("INSERT OR IGNORE INTO new SELECT * FROM read ORDER BY 1").rowcount

    def load_old(self, rows: Iterable[tuple[int, str, str, bool]]) -> None:
        self._db.executemany("INSERT INTO old VALUES (?, ?, ?, ?)", rows)
        self._db.execute("CREATE INDEX old_rules ON old (pattern, scope, allow, id)")

    def added(self, batch: int) -> Iterator[list[Any]]:
        """In order: rows that arrive sorted fill the database's index page by page, several times faster."""
        return self._batches("SELECT * FROM new EXCEPT SELECT pattern, scope, allow FROM old ORDER BY 1, 2, 3", batch)

    def removed_ids(self, batch: int) -> Iterator[list[int]]:
        query = "SELECT id FROM old LEFT JOIN new USING (pattern, scope, allow) WHERE new.pattern IS NULL"
        return ([row[0] for row in rows] for rows in self._batches(query, batch))

    def _batches(self, query: str, size: int) -> Iterator[list[Any]]:
        rows = self._db.execute(query)
        while batch := list(islice(rows, size)):
            yield batch
