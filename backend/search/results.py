"""What a search is asked besides its words, and what it answers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from backend.corpus.audience import Audience
from backend.corpus.gate import Shown
from backend.search.engines.query import Order
from backend.search.query.matching import Found
from backend.search.query.model import Query, Via
from backend.search.ranking.snippets import Snippet, opening
from filters.notices import NoticeKind
from lexicons.thesaurus.table import Language

MAX_DEPTH = 1_000
"""No search is paged further than this many results."""

SORTS: dict[str, Order | None] = {
    "relevance": None,
    "easiest": Order("difficulty"),
    "hardest": Order("difficulty", descending=True),
    "shortest": Order("length"),
    "longest": Order("length", descending=True),
    "oldest": Order("date"),
    "newest": Order("date", descending=True),
    "site": Order("site_order"),
}


@dataclass(frozen=True, slots=True)
class Filters:
    audience: Audience = Audience.CHILDREN
    levels: frozenset[int] = frozenset()
    min_length: int | None = None
    max_length: int | None = None
    since: date | None = None
    until: date | None = None
    sites: tuple[str, ...] = ()
    with_sentence_banks: bool = False
    """Their one-sentence pages make good examples, but would crowd out everything that there is to read."""


@dataclass(frozen=True, slots=True)
class Options:
    filters: Filters = Filters()
    sort: str = "relevance"
    offset: int = 0
    limit: int = 10
    language: Language = Language.JAPANESE
    """The learner's, which decides how a query is read that could be in two."""
    query_language: Language | None = None
    """Set to read the query in this language alone."""
    level: int | None = None
    """The learner's. Good matches that they can read come first."""


class Match(StrEnum):
    FULL = "full"
    PARTIAL = "partial"
    RELATED = "related"


@dataclass(slots=True)
class Result:
    page: Shown
    match: Match
    snippet: Callable[[], Snippet]
    """Worked out only for results that are shown."""
    found: tuple[Found, ...] = ()
    """For a full match, where it has each clause; for a partial match of a translation, only in which form."""
    query: Query | None = None
    """The reading of the query that `found` refers to."""
    versions: list[Shown] = field(default_factory=list)

    def fit_snippet(self) -> Snippet:
        """The page's opening where the sentence that matched is not fit to stand alone, and failing that, none."""
        if self.page.may_quote((snippet := self.snippet()).text):
            return snippet
        return snippet if self.page.may_quote((snippet := opening(self.page.text)).text) else Snippet("", [])


@dataclass(frozen=True, slots=True)
class Respelling:
    """Something typed that was also searched for in other forms."""

    typed: str
    via: Via
    forms: list[str]


@dataclass(frozen=True, slots=True)
class OtherReading:
    """What the same text finds when it is read in another language."""

    language: Language
    searched_for: str


@dataclass(frozen=True, slots=True)
class Results:
    query: Query
    """As it was read for the first results."""
    results: list[Result] = field(default_factory=list)
    has_more: bool = False
    readings: list[Respelling] = field(default_factory=list)
    searched_for: str = ""
    other: OtherReading | None = None
    did_you_mean: str | None = None
    level: int | None = None
    """The level whose pages were put first."""
    notice: NoticeKind | None = None
