"""Counts of requests, added up over all of a server's processes.

prometheus_client decides at import whether it shares its values, so it is imported only once a request arrives.
"""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from prometheus_client import Histogram, Metric

_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_BUCKETS = (0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_FOLDER_IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None


@contextmanager
def shared_metrics() -> Iterator[None]:
    """Server processes that start inside this count together, from zero."""
    # The files are mapped, and a write to a mapped file on a full disk kills the process.
    with tempfile.TemporaryDirectory(prefix="yomiba-metrics-", dir=_FOLDER_IN_MEMORY) as folder:
        os.environ[_FOLDER_VARIABLE] = folder
        try:
            yield
        finally:
            del os.environ[_FOLDER_VARIABLE]


def count_request(method: str, route: str, status: int, seconds: float) -> None:
    _series(method, route, status).observe(seconds)


def request_metrics() -> list["Metric"]:
    from prometheus_client.multiprocess import MultiProcessCollector

    return list((MultiProcessCollector(None) if _FOLDER_VARIABLE in os.environ else _requests()).collect())


@cache
def _requests() -> "Histogram":
    from prometheus_client import Histogram

    labels = ("method", "route", "status")
    return Histogram("yomiba_request_seconds", "Time to answer a request.", labels, buckets=_BUCKETS, registry=None)


@cache
def _series(method: str, route: str, status: int) -> "Histogram":
    return _requests().labels(method, route, status)
