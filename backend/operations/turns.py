"""When a read may run, and on which database connection."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from queue import LifoQueue

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from backend.operations.busy import never_wait


class Turns:
    """A read runs on the thread that it came on, since a hand-over would cost a tenth of a search.

    Threads that share the interpreter only slow each other down, so each read gives the one before it `patience`
    seconds to finish. At most `readers` run at once.
    """

    def __init__(self, readers: int, patience: float) -> None:
        self._readers, self._patience = readers, patience
        self._front, self._latest = threading.Lock(), threading.Lock()
        self._free: LifoQueue[BaseDatabaseWrapper] = LifoQueue()  # the last one used has the warmest caches
        for _ in range(readers):
            database = connections.create_connection(DEFAULT_DB_ALIAS)
            database.inc_thread_sharing()
            never_wait(database)
            self._free.put(database)

    @contextmanager
    def taken(self) -> Iterator[None]:
        running = threading.Lock()
        with running:
            with self._front:
                self._latest.acquire(timeout=self._patience)
                database = connections[DEFAULT_DB_ALIAS] = self._free.get()
                self._latest = running
            try:
                yield
            finally:
                self._free.put(database)

    def stop(self) -> None:
        """Returns when no read is running. No other will start."""
        for _ in range(self._readers):
            self._free.get()
