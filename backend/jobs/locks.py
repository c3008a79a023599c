"""Locks between processes that a crash releases."""

import random
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

PARTS = 16
"""A table that several workers drain at once is cut into this many parts."""


class Busy(Exception):
    pass


@contextmanager
def exclusive(name: str, *, wait: bool = True) -> Iterator[None]:
    """Hold `name` against every other process and thread of this installation. Without `wait`, raises `Busy`."""
    with (_advisory_lock if connection.vendor == "postgresql" else _file_lock)(name, wait):
        yield


def in_a_free_part(name: str, step: Callable[[int], int]) -> int:
    """Do `step` on the first part that has work and no other worker."""
    for part in random.sample(range(PARTS), PARTS):
        with suppress(Busy), exclusive(f"{name}-{part}", wait=False):
            if done := step(part):
                return done
    return 0


@contextmanager
def _file_lock(name: str, wait: bool) -> Iterator[None]:
    folder = settings.DATA_DIR / "locks"
    folder.mkdir(exist_ok=True)
    try:
        held = FileLock(folder / name).acquire(blocking=wait)
    except Timeout:
        raise Busy(name) from None
    with held:
        yield


@contextmanager
def _advisory_lock(name: str, wait: bool) -> Iterator[None]:
    key = zlib.crc32(name.encode())
    with connection.cursor() as cursor:
        cursor.execute("SELECT true FROM pg_advisory_lock(%s)" if wait else "SELECT pg_try_advisory_lock(%s)", [key])
        if not cursor.fetchone()[0]:
            raise Busy(name)
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [key])
