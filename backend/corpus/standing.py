"""Which stale verdicts the edits since have left standing. Most of them, so this is kept cheap: no ORM, no Sudachi."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from django.db import connection

from backend.policy.current import Policy
from filters.content import Content
from filters.findings import Finding

_PAGES = """
    SELECT id, revision, grounds, CAST(findings AS text), url, title, text, aside
    FROM corpus_page JOIN corpus_body ON page_id = id WHERE id IN ({ids}) AND ruling_until IS NULL AND grounds != ''
"""


class _Row(NamedTuple):
    id: int
    revision: int
    grounds: str
    findings: str
    url: str
    title: str
    text: str
    aside: str

    def stands(self, policy: Policy) -> bool:
        content = Content(self.url, self.title, self.text, self.aside)
        return policy.would_repeat(self.grounds, content, map(Finding.from_json, json.loads(self.findings)))


def standing_verdicts(ids: Sequence[int], policy: Policy) -> dict[int, int]:
    """Those of the pages that `policy` would judge as before, each with the revision of which that is true."""
    if not ids:
        return {}
    with connection.cursor() as cursor:
        cursor.execute(_PAGES.format(ids=",".join(["%s"] * len(ids))), ids)
        rows = list(map(_Row._make, cursor.fetchall()))
    policy = policy.for_pages(row.url for row in rows)
    return {row.id: row.revision for row in rows if row.stands(policy)}
