"""Finding the URL rule that decides. Rules stay in the database, so millions of them cost a process no memory."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from analysis.batches import batched
from backend.driver import placeholders, select
from backend.policy.models import UrlRule
from filters.findings import Finding, Stage, Verdict
from filters.urls.canonical import canonicalise
from filters.urls.patterns import matching_patterns

_PATTERNS_PER_QUERY = 2_000
_QUERY = """
    SELECT rule.id, pattern, scope, allow, blocklist_id, category.name
    FROM policy_urlrule rule LEFT JOIN policy_category category ON category.id = category_id
    WHERE pattern IN ({})"""


class RuleRow(NamedTuple):
    id: int
    pattern: str
    scope: str
    allow: bool
    blocklist_id: int | None
    category: str | None


Amendment = Callable[[list[str], list[RuleRow]], list[RuleRow]]
"""From patterns and their stored rules to the rules that a change would leave."""


def url_finding(url: str, amend: Amendment | None = None) -> Finding | None:
    """Why the URL rules block `url`, if they do."""
    return _finding(url, _deciding_row(url, amend))


def url_findings(urls: Iterable[str]) -> dict[str, Finding | None]:
    """`url_finding` for each, in one query and not one each."""
    patterns = {url: _patterns(url) for url in urls}
    rows = defaultdict(list)
    for texts in batched({text for each in patterns.values() for text, _ in each}, _PATTERNS_PER_QUERY):
        for row in _rows(texts):
            rows[row.pattern].append(row)
    return {
        url: _finding(url, _decide(own, [row for text, _ in own for row in rows.get(text, ())]))
        for url, own in patterns.items()
    }


def deciding_rule(url: str) -> UrlRule | None:
    """The rule that blocks or allows `url`, for showing with its author and reason."""
    row = _deciding_row(url)
    return UrlRule.objects.select_related("category", "blocklist", "author").filter(pk=row.id).first() if row else None


def _finding(url: str, row: RuleRow | None) -> Finding | None:
    if row is None or row.allow:
        return None
    return Finding(
        Stage.URL, row.category or "", 1.0, row.pattern, Verdict.BLOCK, field="url", end=len(url), evidence=url
    )


def _patterns(url: str) -> list[tuple[str, str]]:
    try:
        return matching_patterns(canonicalise(url))
    except ValueError:
        return []


def _deciding_row(url: str, amend: Amendment | None = None) -> RuleRow | None:
    if not (patterns := _patterns(url)):
        return None
    texts = [text for text, _ in patterns]
    return _decide(patterns, amend(texts, _rows(texts)) if amend else _rows(texts))


def _decide(patterns: list[tuple[str, str]], rows: list[RuleRow]) -> RuleRow | None:
    def precedence(row: RuleRow) -> tuple[int, bool, bool, int]:
        """The most specific; among equals a person's rule before a list's, then an allow rule before a block."""
        return patterns.index((row.pattern, row.scope)), row.blocklist_id is not None, not row.allow, row.id

    return min((row for row in rows if (row.pattern, row.scope) in patterns), key=precedence, default=None)


def _rows(patterns: list[str]) -> list[RuleRow]:
    return list(map(RuleRow._make, select(_QUERY.format(placeholders(patterns)), patterns)))
