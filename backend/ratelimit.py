"""Rate limits that hold across processes. Each is one counter, so its cost does not grow with the rate."""

import fcntl
import hashlib
import ipaddress
import logging
import math
import os
import re
import sqlite3
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest

logger = logging.getLogger(__name__)

NAMESPACE = settings.SECRET_KEY
"""Hashed into every key: the counters then hold no address, and installations can share a Redis."""

_LEASES_A_PERIOD = 200
"""So a client may be refused half a percent early for each process, and never late."""
_MAX_LEASES = 10_000
_PERIODS = {"s": 1, "sec": 1, "second": 1, "m": 60, "min": 60, "minute": 60, "h": 3600, "hour": 3600, "day": 86400}


@dataclass(frozen=True, slots=True)
class Rate:
    count: int
    seconds: int


class _Lease(NamedTuple):
    """Uses that this process has counted ahead, so that most requests write nothing."""

    ends: float
    uses: Iterator[int]


_leases: dict[tuple[object, ...], _Lease] = {}


@cache
def parse_rate(text: str) -> Rate:
    match = re.fullmatch(r"\s*(\d+)\s*/\s*([a-z]+)\s*", text.lower())
    if not match or match[2] not in _PERIODS:
        raise ImproperlyConfigured(f"{text!r} is not a rate. Write one such as 120/min, per sec, min, hour or day.")
    return Rate(int(match[1]), _PERIODS[match[2]])


def spend(key: str, rate: str) -> int:
    """Count one use of `key`. Returns 0 if it is within the rate, and otherwise the seconds to wait."""
    limit, now = parse_rate(rate), time.time()
    lease = _leases.get(owner := (NAMESPACE, key, rate, os.getpid()))
    if lease and now < lease.ends and next(lease.uses, None):
        return 0
    counters = _counters(settings.REDIS_URL, settings.DATA_DIR, os.getpid())
    digest = hashlib.blake2b(f"{NAMESPACE} {key} {rate}".encode(), digest_size=12).hexdigest()
    uses = max(1, limit.count // _LEASES_A_PERIOD)
    try:
        count, remaining = counters.add(digest, limit.seconds, uses)
    except counters.failure as error:
        # A full disk or a restarting Redis must not take search down with it.
        logger.warning("Rate limits are not being counted: %s", error)
        return 0
    granted = uses - max(0, count - limit.count)
    if granted > 1:
        if len(_leases) >= _MAX_LEASES:
            _leases.clear()
        _leases[owner] = _Lease(now + remaining, iter(range(1, granted)))
    return 0 if granted > 0 else max(1, math.ceil(remaining))


def client_address(request: HttpRequest) -> str:
    """Believes X-Forwarded-For only as far as our own proxies wrote it."""
    peer = request.META.get("REMOTE_ADDR", "")
    hops = [*request.META.get("HTTP_X_FORWARDED_FOR", "").split(","), peer]
    return _subscriber(hops[-min(settings.PROXY_COUNT + 1, len(hops))].strip()) or _subscriber(peer) or "0.0.0.0"


@lru_cache(maxsize=10_000)
def _subscriber(text: str) -> str:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return ""
    if isinstance(address, ipaddress.IPv6Address):  # one subscriber holds a whole /64
        return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))
    return str(address)


class _FileCounters:
    """In a file of their own, so that counting never waits for the main database's writer."""

    failure = (sqlite3.Error, OSError)

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._database: sqlite3.Connection | None = None

    def add(self, key: str, seconds: int, uses: int) -> tuple[int, float]:
        now = time.time()
        with self._lock:
            database = self._database = self._database or self._open()
            with database:  # neither RETURNING nor iif: Django runs on SQLite 3.31, which lacks them
                database.execute(
                    "INSERT INTO counter VALUES (:key, :uses, :ends) ON CONFLICT (key) DO UPDATE SET"
                    " count = CASE WHEN ends > :now THEN count + :uses ELSE :uses END,"
                    " ends = CASE WHEN ends > :now THEN ends ELSE :ends END",
                    {"key": key, "uses": uses, "now": now, "ends": now + seconds},
                )
                [(count, ends)] = database.execute("SELECT count, ends FROM counter WHERE key = ?", (key,))
                if count == uses and key.startswith("00"):  # one new window in 256 clears away the old ones
                    database.execute("DELETE FROM counter WHERE ends < ?", (now,))
        return count, ends - now

    def _open(self) -> sqlite3.Connection:
        database = sqlite3.connect(self._path, timeout=1, isolation_level="IMMEDIATE", check_same_thread=False)
        folder = os.open(self._path.parent, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)  # of two that switch to WAL at once, one fails without waiting
            database.executescript(
                "PRAGMA synchronous=OFF; PRAGMA journal_mode=WAL;"
                "CREATE TABLE IF NOT EXISTS counter (key TEXT PRIMARY KEY, count INTEGER, ends REAL) WITHOUT ROWID"
            )
        finally:
            os.close(folder)
        return database


class _RedisCounters:
    def __init__(self, url: str) -> None:
        import redis

        self.failure: type[Exception] = redis.RedisError
        self._add = redis.Redis.from_url(url, socket_timeout=0.5, socket_connect_timeout=0.5).register_script(
            "local count = redis.call('INCRBY', KEYS[1], ARGV[2]);"
            "if count == tonumber(ARGV[2]) then redis.call('EXPIRE', KEYS[1], ARGV[1]) end;"
            "return {count, redis.call('PTTL', KEYS[1])}"
        )

    def add(self, key: str, seconds: int, uses: int) -> tuple[int, float]:
        count, milliseconds = self._add([f"yomiba:rate:{key}"], [seconds, uses])
        return count, milliseconds / 1000


@cache
def _counters(redis_url: str, folder: Path, process: int) -> _FileCounters | _RedisCounters:
    """Keyed by process, because a connection must not cross a fork."""
    return _RedisCounters(redis_url) if redis_url else _FileCounters(folder / "rate-limits.sqlite3")
