"""A database that another writer holds: which requests wait for it, and how it shows when one gives up."""

from typing import Any

from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

MAY_WAIT = "yomiba.may_wait"
"""In a request's environ: whether it runs on one of the threads for writes."""

_BRIEF_WAIT = {"sqlite": "PRAGMA busy_timeout = 20", "postgresql": "SET lock_timeout = 20"}  # in milliseconds
_LOCK_NOT_AVAILABLE = "55P03"


class WouldWait(BaseException):
    """From a read that met a lock, past Django's error handling to the gateway, which runs it again."""


def never_wait(own: BaseDatabaseWrapper) -> None:
    def shorten_wait(connection: Any, **details: object) -> None:
        if connection is own:
            connection.connection.execute(_BRIEF_WAIT[own.vendor])

    connection_created.connect(shorten_wait, weak=False)


def is_busy(error: BaseException) -> bool:
    cause = error.__cause__
    return isinstance(error, OperationalError) and (
        getattr(cause, "sqlite_errorname", "").startswith("SQLITE_BUSY")
        or getattr(cause, "sqlstate", "") == _LOCK_NOT_AVAILABLE
    )
