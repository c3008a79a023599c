"""When a read may run, and on which database connection."""

import threading
from collections.abc import Callable
from queue import SimpleQueue

from django.db import DEFAULT_DB_ALIAS, connections

from backend.operations.busy import never_wait


class Turns:
    """A read runs on the thread that it came on, since a hand-over would cost a tenth of a search.

    Threads that share the interpreter only slow each other down, so each read gives the one before it `patience`
    seconds to finish. At most `readers` run at once.
    """

    def __init__(self, readers: int, patience: float) -> None:
        self._readers, self._patience = readers, patience
        self._front, self._latest = threading.Lock(), threading.Lock()
        self._places: SimpleQueue[None] = SimpleQueue()
        self._free = [connections.create_connection(DEFAULT_DB_ALIAS) for _ in range(readers)]
        for database in self._free:
            database.inc_thread_sharing()
            never_wait(database)
            self._places.put(None)

    def run(self, read: Callable[..., None], *arguments: object) -> None:
        with (running := threading.Lock()):
            with self._front:
                self._latest.acquire(timeout=self._patience)
                self._places.get()
                self._latest = running
            database = connections[DEFAULT_DB_ALIAS] = self._free.pop()  # the last one used has the warmest caches
            try:
                read(*arguments)
            finally:
                self._free.append(database)
                self._places.put(None)

    def stop(self) -> None:
        """Returns when no read is running. No other will start."""
        for _ in range(self._readers):
            self._places.get()
