"""The search endpoints' answers. They are typed dictionaries, since serializers would take as long as the search."""

from typing import Literal, TypedDict, cast

from django.utils import translation

from analysis.dates import day_in_japan
from backend.corpus.gate import Shown
from backend.policy.notices import helplines_in
from backend.search.notices import MESSAGES
from backend.search.query.model import Via
from backend.search.results import Match, Result, Results
from filters.notices import NoticeKind
from lexicons.jlpt.coverage import Vocabulary
from lexicons.jlpt.levels import level_name
from lexicons.thesaurus.table import Language
from mobile_api.grammar.cards import GrammarJson

Level = Literal["N5", "N4", "N3", "N2", "N1"]


class PageJson(TypedDict):
    id: int
    url: str
    title: str
    author: str
    site: str
    level: Level
    length: int
    date: str | None


class ResultJson(PageJson):
    match: Match
    snippet: str
    highlights: list[tuple[int, int]]
    versions: list[PageJson]


class ReadingJson(TypedDict):
    typed: str
    via: Via
    forms: list[str]


class OtherReadingJson(TypedDict):
    language: Language
    searched_for: str


class QueryJson(TypedDict):
    text: str
    language: Language
    searched_for: str
    read_as: list[ReadingJson]
    other_reading: OtherReadingJson | None
    did_you_mean: str | None
    level: Level | None


class ResultsJson(TypedDict):
    results: list[ResultJson]


class FoundJson(ResultJson):
    known_share: float | None


class HelplineJson(TypedDict):
    name: str
    phone: str
    url: str


class NoticeJson(TypedDict):
    kind: NoticeKind
    message: str
    helplines: list[HelplineJson]


class SearchJson(TypedDict):
    notice: NoticeJson | None
    results: list[FoundJson]
    query: QueryJson
    grammar: list[GrammarJson]
    next: str | None


class WordsJson(TypedDict):
    results: list[str]


class SenseJson(ResultsJson):
    written: str
    keywords: list[str]
    count: int


class SensesJson(TypedDict):
    senses: list[SenseJson]


def page_json(page: Shown) -> PageJson:
    return {
        "id": page.id,
        "url": page.url,
        "title": page.title,
        "author": page.author,
        "site": page.site_name or page.host,
        "level": cast(Level, level_name(page.level)),
        "length": page.length,
        "date": day_in_japan(page.written_at).isoformat() if page.written_at else None,
    }


def query_json(text: str, found: Results) -> QueryJson:
    other = found.other
    return {
        "text": text,
        "language": found.query.language,
        "searched_for": found.searched_for,
        "read_as": [{"typed": each.typed, "via": each.via, "forms": each.forms} for each in found.readings],
        "other_reading": {"language": other.language, "searched_for": other.searched_for} if other else None,
        "did_you_mean": found.did_you_mean,
        "level": cast(Level, level_name(found.level)) if found.level else None,
    }


def result_json(result: Result) -> ResultJson:
    snippet, highlights = result.fit_snippet()
    versions = list(map(page_json, result.versions))
    return {
        **page_json(result.page),
        "match": result.match,
        "snippet": snippet,
        "highlights": highlights,
        "versions": versions,
    }


def found_json(result: Result, known: Vocabulary | None) -> FoundJson:
    share = round(known.known_share(result.page.opening_words), 2) if known else None
    return {**result_json(result), "known_share": share}


def notice_json(kind: NoticeKind, language: str) -> NoticeJson:
    with translation.override(translation.get_supported_language_variant(language)):
        message = str(MESSAGES[kind])
    lines = helplines_in(language) if kind == NoticeKind.HELP else []
    helplines = [HelplineJson(name=line.name, phone=line.phone, url=line.url) for line in lines]
    return {"kind": kind, "message": message, "helplines": helplines}
