"""Which stale verdicts the edits since have left standing. Most of them, so this is kept cheap: no ORM, no Sudachi."""

import json
from collections.abc import Sequence

from django.db import connection

from backend.corpus.verdicts import UNJUDGED_STATES
from backend.policy.current import Policy
from filters.content import Content
from filters.findings import Finding

_PAGES = """
    SELECT id, revision, state, grounds, CAST(findings AS text), url, title, text, aside
    FROM corpus_page JOIN corpus_body ON page_id = id WHERE id IN ({ids}) AND ruling_until IS NULL
"""


def standing_verdicts(ids: Sequence[int], policy: Policy) -> dict[int, int]:
    """Those of the pages that `policy` would judge as before, each with the revision of which that is true."""
    if not ids:
        return {}
    with connection.cursor() as cursor:
        cursor.execute(_PAGES.format(ids=",".join(["%s"] * len(ids))), ids)
        rows = cursor.fetchall()
    contents = {page_id: Content(*content) for page_id, _, _, _, _, *content in rows}
    policy = policy.for_pages(content.url for content in contents.values())
    return {
        page_id: revision
        for page_id, revision, state, grounds, findings, *_ in rows
        if state in UNJUDGED_STATES
        or policy.would_repeat(grounds, contents[page_id], map(Finding.from_json, json.loads(findings)))
    }
