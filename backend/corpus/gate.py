"""The one way from a stored page to a learner's eyes."""

import json
import logging
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from operator import attrgetter
from typing import Any, Literal, NamedTuple, get_args

from analysis.batches import batched
from analysis.terms import Terms
from backend.corpus.audience import Audience
from backend.corpus.judge import current_judge
from backend.corpus.models import UNJUDGED_STATES, Page, State
from backend.corpus.sql import PageRows
from backend.corpus.verdicts import judge_all, unaffected_pages
from backend.policy.current import VersionRow, current_policy, version_row
from filters.content import VISIBLE_FIELDS
from filters.findings import Rating
from filters.fragments import doubtful_words, fragment_rating

logger = logging.getLogger(__name__)

Packed = Literal["examples", "pairs"]
"""Fields of offsets and hashes."""

_MAX_ID = 2**63 - 1
_IDS_PER_QUERY = 500
_DERIVED_FIELDS = (
    *("id", "host", "written_at", "excerpts_only", "length", "level", "difficulty", "group", "authority"),
    *("terms", "term_ends", "title_terms", "topic", "grammar", "opening_words", "prepared_by"),
)
"""What we worked out about a page. Its own words come only from `VISIBLE_FIELDS`, all of which are screened."""
_VERDICT_FIELDS = ("state", "rating", "listed", "policy_version", "judge", "ruling_until", "digest", "revision")

_rows = PageRows([*VISIBLE_FIELDS, *_DERIVED_FIELDS, *_VERDICT_FIELDS, "hit_words"])
_outline_rows = {name: PageRows([name, "id", "group", *_VERDICT_FIELDS]) for name in get_args(Packed)}


class Shown:
    """A page that may be shown during this request. Never cache one."""

    url: str
    title: str
    text: str
    site_name: str
    author: str
    credit: str
    licence: str
    id: int
    host: str
    excerpts_only: bool
    length: int
    level: int
    difficulty: float
    group: int | None
    authority: float
    digest: str
    prepared_by: str
    title_terms: str
    topic: bytes
    grammar: bytes
    opening_words: bytes

    def __init__(self, row: Any, audience: Audience, version: VersionRow, *, is_as_stored: bool = True) -> None:
        """Without `is_as_stored`, today's verdict is not the one in `row`."""
        vars(self).update(zip(_AS_STORED, _as_stored(row), strict=True))
        self._row, self._version, self.audience = row, version, audience
        self._hit_words = row.hit_words if is_as_stored else None
        self.terms = Terms(row.terms, row.term_ends)

    @property
    def tags(self) -> list[str]:
        return self._row.tags.splitlines()

    def may_quote(self, fragment: str) -> bool:
        """Whether a piece of the text is fit to stand alone. Most have none of the page's terms, and so are."""
        if self._hit_words == "":
            return True
        if self._hit_words is not None:
            words = doubtful_words(self._hit_words, may_see_mature=self.audience.may_see(Rating.MATURE))
            if not any(word in fragment for word in words):
                return True
        return stands_alone(fragment, self.audience, self._version)

    @property
    def may_link(self) -> bool:
        """A site's scripts and adverts are not screened, so a child is sent there only for the rest of an excerpt."""
        return self.excerpts_only or self.audience == Audience.GENERAL

    @property
    def ruby_json(self) -> str:
        return self._row.ruby

    @property
    def ruby(self) -> list[tuple[int, int, str]]:
        return [(start, end, reading) for start, end, reading in json.loads(self.ruby_json)]

    @property
    def translations(self) -> dict[str, str]:
        """Of the whole text, by language code."""
        return dict(line.split("\t", 1) for line in self._row.translations.splitlines() if "\t" in line)

    @property
    def written_at(self) -> datetime | None:
        moment = self._row.written_at
        return moment.replace(tzinfo=UTC) if moment and not moment.tzinfo else moment  # SQLite keeps no zone


_AS_STORED = tuple(Shown.__annotations__)
_as_stored = attrgetter(*_AS_STORED)


class Outline(NamedTuple):
    """Of a page that may be shown during this request, one packed field. It is far quicker to read than the page."""

    id: int
    group: int | None
    digest: str
    packed: bytes


def admit(ids: Iterable[int], audience: Audience, *, unlisted: bool = False) -> dict[int, Shown]:
    """Those of these pages that today's rules and today's judge allow this audience, in the order given.

    With `unlisted`, learners' own links pass too: the caller must have checked whose they are.
    """
    version = version_row()
    passing = _passing(_rows, ids, audience, version, unlisted)
    return {row.id: Shown(row, audience, version, is_as_stored=is_as_stored) for row, is_as_stored in passing}


def admit_outlines(ids: Iterable[int], audience: Audience, field: Packed) -> list[Outline]:
    """The same, for a caller that looks at many pages and shows few."""
    passing = _passing(_outline_rows[field], ids, audience, version_row(), unlisted=False)
    return [Outline(row.id, row.group, row.digest, row[0]) for row, _ in passing]


def stands_alone(fragment: str, audience: Audience, version: VersionRow | None = None) -> bool:
    """Whether a sentence, snippet or word may be shown without the page that excuses it."""
    return audience.may_see(fragment_rating(fragment, (version or version_row()).policy().rules))


def _passing(
    rows_of: PageRows, ids: Iterable[int], audience: Audience, version: VersionRow, unlisted: bool
) -> list[tuple[Any, bool]]:
    """Each row with whether today's verdict is the one that it holds."""
    wanted = [page_id for page_id in ids if 0 < page_id <= _MAX_ID]
    fresh = version.number, current_judge(), None
    passing: dict[int, tuple[Any, bool]] = {}
    for batch in batched(wanted, _IDS_PER_QUERY):
        stale = []
        for row in rows_of(batch):
            if (row.listed or unlisted) and row.state not in UNJUDGED_STATES:
                if (row.policy_version, row.judge, row.ruling_until) != fresh:
                    stale.append(row)
                elif _is_for(row, audience):
                    passing[row.id] = row, True
        if stale:
            passing.update((row.id, (row, is_as_stored)) for row, is_as_stored in _passing_today(stale, audience))
    return [passing[page_id] for page_id in wanted if page_id in passing]


def _is_for(page: Any, audience: Audience) -> bool:
    return page.state == State.PUBLISHED and audience.may_see(page.rating)


def _passing_today(stale: list[Any], audience: Audience) -> Iterator[tuple[Any, bool]]:
    """Judge pages that the sweep has not reached."""
    try:
        unaffected = unaffected_pages([row.id for row in stale], current_policy())
    except Exception:
        logger.exception("Stale pages are judged one by one, because their grounds could not be checked")
        unaffected = {}

    yield from ((row, True) for row in stale if unaffected.get(row.id) == row.revision and _is_for(row, audience))
    affected = [row for row in stale if unaffected.get(row.id) != row.revision]
    yield from ((row, False) for row in _passing_anew(affected, audience))


def _passing_anew(rows: list[Any], audience: Audience) -> list[Any]:
    """An error hides its page, and no other."""
    if not rows:
        return []
    try:
        policy = current_policy()
        pages = Page.objects.select_related("body").in_bulk([row.id for row in rows])
        judge_all(list(pages.values()), policy)
        # A recrawl may have come between the reads.
        return [row for row in rows if _is_for(pages[row.id], audience) and pages[row.id].digest == row.digest]
    except Exception:
        if len(rows) > 1:
            return [each for row in rows for each in _passing_anew([row], audience)]
        logger.exception("Page %d is hidden because it could not be judged", rows[0].id)
        return []
