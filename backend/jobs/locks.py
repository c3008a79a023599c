"""Locks between processes that a crash releases."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection
from filelock import FileLock


@contextmanager
def exclusive(name: str) -> Iterator[None]:
    """Wait until no other process or thread of this installation holds `name`."""
    if connection.vendor != "postgresql":
        with FileLock(settings.DATA_DIR / f"{name}.lock"):
            yield
        return
    key = zlib.crc32(name.encode())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [key])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [key])
