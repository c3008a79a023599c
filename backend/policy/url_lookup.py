"""Finding the URL rule that decides. Rules stay in the database, so millions of them cost a process no memory."""

from typing import NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections

from backend.policy.models import UrlRule
from filters.findings import Finding, Stage, Verdict
from filters.urls.canonical import canonicalise
from filters.urls.patterns import matching_patterns

_QUERY = """
    SELECT rule.id, pattern, scope, allow, blocklist_id, category.name
    FROM policy_urlrule rule LEFT JOIN policy_category category ON category.id = category_id
    WHERE pattern IN ({})"""


class _Row(NamedTuple):
    id: int
    pattern: str
    scope: str
    allow: bool
    blocklist_id: int | None
    category: str | None


def url_finding(url: str) -> Finding | None:
    """Why the URL rules block `url`, if they do."""
    row = _deciding_row(url)
    if row is None or row.allow:
        return None
    return Finding(
        Stage.URL, row.category or "", 1.0, row.pattern, Verdict.BLOCK, field="url", end=len(url), evidence=url
    )


def deciding_rule(url: str) -> UrlRule | None:
    """The rule that blocks or allows `url`, for showing with its author and reason."""
    row = _deciding_row(url)
    return UrlRule.objects.select_related("category", "blocklist", "author").filter(pk=row.id).first() if row else None


def _deciding_row(url: str) -> _Row | None:
    try:
        patterns = matching_patterns(canonicalise(url))
    except ValueError:
        return None
    rows = [row for row in _rows([text for text, _ in patterns]) if (row.pattern, row.scope) in patterns]

    def precedence(row: _Row) -> tuple[int, bool, bool, int]:
        """The most specific; among equals a person's rule before a list's, then an allow rule before a block."""
        return patterns.index((row.pattern, row.scope)), row.blocklist_id is not None, not row.allow, row.id

    return min(rows, key=precedence, default=None)


def _rows(patterns: list[str]) -> list[_Row]:
    """Straight through the driver: Django's cursor costs more than the query, and the ORM ten times more."""
    database = connections[DEFAULT_DB_ALIAS]
    database.close_if_health_check_failed()
    database.ensure_connection()
    marks = ",".join(["?" if database.vendor == "sqlite" else "%s"] * len(patterns))
    with database.wrap_database_errors:
        return [_Row(*row) for row in database.connection.execute(_QUERY.format(marks), patterns).fetchall()]
