"""The one way from a stored page to a learner's eyes."""

import json
import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.db import connection

from analysis.batches import batched
from analysis.terms import Terms
from backend.corpus.models import Page, State
from backend.corpus.standing import standing_verdicts
from backend.corpus.verdicts import UNJUDGED_STATES, judge_again
from backend.policy.current import current_policy, policy_version

logger = logging.getLogger(__name__)

_MAX_ID = 2**63 - 1
_IDS_PER_QUERY = 500
# Every search runs this. The ORM takes longer to build it than the database takes to answer it.
_PAGES = """
    SELECT id, state, listed, policy_version, ruling_until, digest, revision,
           written_at, terms, term_ends, topic, excerpts_only,
           url, host, title, site_name, length, level, difficulty, "group", authority, text, title_terms,
           CAST(ruby AS text)
    FROM corpus_page JOIN corpus_body ON page_id = id WHERE id IN ({ids})
"""


@dataclass(slots=True)
class Shown:
    """A page that may be shown during this request. Never cache one."""

    id: int
    written_at: datetime | None
    terms: Terms
    topic: bytes
    excerpts_only: bool
    url: str
    host: str
    title: str
    site_name: str
    length: int
    level: int
    difficulty: float
    group: int | None
    authority: float
    text: str
    title_terms: str
    ruby_json: str

    @property
    def ruby(self) -> list[tuple[int, int, str]]:
        return [(start, end, reading) for start, end, reading in json.loads(self.ruby_json)]


def admit(ids: Iterable[int], *, unlisted: bool = False) -> dict[int, Shown]:
    """Those of these pages that today's rules allow, in the order given.

    With `unlisted`, learners' own links pass too: the caller must have checked whose they are.
    """
    wanted = [page_id for page_id in ids if 0 < page_id <= _MAX_ID]
    version = policy_version()
    admitted: dict[int, Shown] = {}
    for batch in batched(wanted, _IDS_PER_QUERY):
        stale = []
        for row in _rows(batch):
            if (row.listed or unlisted) and row.state not in UNJUDGED_STATES:
                if row.policy_version != version or row.ruling_until is not None:
                    stale.append(row)
                elif row.state == State.PUBLISHED:
                    admitted[row.id] = _shown(row.id, *row.fields)
        admitted.update((row.id, _shown(row.id, *row.fields)) for row in _passing_today(stale))
    return {page_id: admitted[page_id] for page_id in wanted if page_id in admitted}


class _Row(NamedTuple):
    """In the order of `_PAGES`."""

    id: int
    state: str
    listed: bool
    policy_version: int
    ruling_until: datetime | None
    digest: str
    revision: int
    fields: tuple[Any, ...]
    """The other columns, for `_shown`."""


def _rows(ids: Sequence[int]) -> list[_Row]:
    with connection.cursor() as cursor:
        cursor.execute(_PAGES.format(ids=",".join(["%s"] * len(ids))), ids)
        own = len(_Row._fields) - 1
        return [_Row._make((*row[:own], row[own:])) for row in cursor.fetchall()]


def _passing_today(stale: list[_Row]) -> list[_Row]:
    """Judge pages that the sweep has not reached."""
    if not stale:
        return []
    try:
        standing = standing_verdicts([row.id for row in stale], current_policy())
    except Exception:
        logger.exception("Stale pages are judged one by one, because their grounds could not be checked")
        standing = {}

    def passes(row: _Row) -> bool:
        if standing.get(row.id) == row.revision:
            return row.state == State.PUBLISHED
        return _passes_anew(row)

    return list(filter(passes, stale))


def _passes_anew(row: _Row) -> bool:
    """Any error hides the page."""
    try:
        policy = current_policy()
        page = Page.objects.select_related("body").get(id=row.id)
        judge_again(page, policy)
    except Exception:
        logger.exception("Page %d is hidden because it could not be judged", row.id)
        return False
    return page.state == State.PUBLISHED and page.digest == row.digest  # a recrawl may have come between the reads


def _shown(
    page_id: int, written_at: datetime | None, terms: str, ends: bytes, topic: bytes, excerpts_only: int, *rest: Any
) -> Shown:
    if written_at and not written_at.tzinfo:  # SQLite keeps no zone
        written_at = written_at.replace(tzinfo=UTC)
    return Shown(page_id, written_at, Terms(terms, bytes(ends)), bytes(topic), bool(excerpts_only), *rest)
