"""Reads that every request makes go straight to the database's driver."""

from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections


def select(query: str, parameters: Sequence[object] = ()) -> list[Any]:
    """Django's cursor costs more than such a query, and the ORM ten times more. The placeholder is `%s`."""
    database = connections[DEFAULT_DB_ALIAS]
    database.close_if_health_check_failed()
    database.ensure_connection()
    query = query.replace("%s", "?") if database.vendor == "sqlite" else query
    with database.wrap_database_errors:
        return database.connection.execute(query, parameters).fetchall()


def placeholders(values: Sequence[object]) -> str:
    return ",".join(["%s"] * len(values))
