"""A query's way to its results: full matches, then partial ones, then, if those are few, related pages."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from backend.corpus.audience import Audience
from backend.corpus.gate import admit
from backend.corpus.models import Page, State
from backend.duplicates.groups import first_members
from backend.search.engines import Engine
from backend.search.full_matches import EASIEST, first_full_matches, full_matches, sample_matches
from backend.search.generations import active_engine
from backend.search.notices import notice_for
from backend.search.partial_matches import passage_matches
from backend.search.query.model import Form, Phrase, Query, Via
from backend.search.query.syntax import as_prose
from backend.search.query.translation import SENTENCE_WORDS
from backend.search.related import related_matches, tagged_matches
from backend.search.results import MAX_DEPTH, Filters, Match, Options, OtherReading, Respelling, Result, Results
from backend.search.suggestions import correction
from backend.search.vocabulary import understand
from filters.notices import NoticeKind
from lexicons.thesaurus.table import Language

__all__ = ["Filters", "Options", "is_refused", "readings_of", "sample", "search", "understand"]

_FEW = 3
_SENTENCE_WORDS = 4
"""A page with a phrase of this many content words is among the best passages, and needs no search of its own."""
_MAX_VERSIONS = 10

_Reading = tuple[Query, Iterator[Result]]
"""A way to read the query, and its full matches."""


def search(text: str, options: Options | None = None) -> Results:
    """Raises `SearchUnavailable` while the engine is away."""
    options = options or Options()
    audience = options.filters.audience
    if not (notice := notice_for(text, audience)):
        results = _corrected_search(text, options)
        if not (notice := _later_notice(text, results.searched_for, audience)):
            return results
    return Results(Query(), notice=notice)


def sample(text: str, filters: Filters, count: int) -> tuple[Query, list[Result]]:
    """About the best full matches, for a caller that looks inside them; and the reading of the text that they match."""
    query = understand(text)
    with active_engine() as engine:
        for each in readings_of(text, query, filters.audience):
            if results := list(islice(folded(sample_matches(engine, each, filters, count)), count)):
                return each, [] if is_refused(text, each, results, filters.audience) else results
    return query, []


def readings_of(text: str, query: Query, audience: Audience) -> list[Query]:
    """To try in turn. None for a text that is answered with a notice."""
    return list(filter(None, (query, query.other))) if query.clauses and not notice_for(text, audience) else []


def is_refused(text: str, query: Query, results: list[Result], audience: Audience) -> bool:
    """Whether the words that these results have for the text get a notice."""
    return _later_notice(text, _as_searched(query, results)[1], audience) is not None


def _later_notice(text: str, searched_for: str, audience: Audience) -> NoticeKind | None:
    """A translation or a correction may say what the typed words did not."""
    return None if searched_for == text else notice_for(searched_for, audience)


def _corrected_search(text: str, options: Options) -> Results:
    query = understand(text, options.language, options.query_language)
    if text and query.is_empty:  # such as ""
        return Results(query)
    with active_engine() as engine:
        results, is_held = _search(engine, query, options)
        if not (is_held or query.phrases) and (prose := as_prose(text)):
            return _search(engine, understand(prose, only=Language.JAPANESE), options)[0]
        if is_held or not (corrected := correction(engine, query, text, options.filters.audience)):
            return results
        if corrected.is_likelier:
            results, _ = _search(engine, understand(corrected.text, only=Language.JAPANESE), options)
    return replace(results, did_you_mean=corrected.text)


def _search(engine: Engine, query: Query, options: Options) -> tuple[Results, bool]:
    """Also whether any page holds the query."""
    options = replace(options, level=EASIEST) if query.wants_easy else options
    (query, full), *rest = _readings_in_order(engine, query, options)
    end = min(options.offset + options.limit, MAX_DEPTH)
    ranked = list(islice(folded(_matches(engine, query, full, rest, options)), end + 1))
    shown = ranked[options.offset : end]
    _add_versions(shown, options.filters.audience)
    readings, searched_for = _as_searched(query, ranked)
    other = next((_offer(engine, each, options) for each, _ in rest if _is_offered(each, options)), None)
    other = other if other and other.searched_for != searched_for else None
    level = options.level if options.sort == "relevance" else None
    results = Results(query, shown, end < min(len(ranked), MAX_DEPTH), readings, searched_for, other, level=level)
    return results, any(result.match == Match.FULL for result in ranked)


def folded(results: Iterable[Result]) -> Iterator[Result]:
    """The first of each group's versions, which is the best that fits the query and its filters."""
    pages: set[int] = set()
    groups: set[int] = set()
    for result in results:
        if result.page.id not in pages and result.page.group not in groups:
            pages.add(result.page.id)
            if result.page.group is not None:
                groups.add(result.page.group)
            yield result


def _readings_in_order(engine: Engine, query: Query, options: Options) -> list[_Reading]:
    """The other reading leads if pages hold only that; but a Japanese word is not taken for Chinese unasked."""
    if not query.other:
        return [(query, _full(engine, query, options))]
    readings = [(each, _full(engine, each, options)) for each in (query, query.other)]
    for index, (each, full) in enumerate(readings[: 1 + _is_offered(query.other, options)]):
        if first := next(full, None):
            return [(each, chain([first], full)), readings[1 - index]]
    has_only_parts = _is_offered(query.other, options) and query.other.partial_words and not query.partial_words
    return readings if query.phrases and not has_only_parts else readings[::-1]


def _full(engine: Engine, query: Query, options: Options) -> Iterator[Result]:
    """A sentence has no search of its own for these."""
    is_question = query.clauses and query.clauses[-1].typed.endswith(("?", "？"))
    most = SENTENCE_WORDS if query.is_translated else _SENTENCE_WORDS - bool(is_question)
    is_sentence = (query.is_translated or len(query.clauses) == 1) and len(query.partial_words) >= most
    if not is_sentence or options.sort != "relevance":
        yield from full_matches(engine, query, options)


def _matches(
    engine: Engine, query: Query, full: Iterator[Result], others: list[_Reading], options: Options
) -> Iterator[Result]:
    if options.sort != "relevance" or not query.phrases:
        yield from full
        return
    seen: set[int] = set()

    def last_resort() -> Iterator[Result]:
        """A word of a language that is not the learner's, where no page holds the query."""
        for other, found in others:
            if not seen and len(other.clauses) == 1:
                yield from (replace(result, match=Match.RELATED) for result in found)

    offered = [found for other, found in others if _is_offered(other, options)]
    for result in chain(full, *offered, last_resort(), passage_matches(engine, query, options)):
        seen.add(result.page.id)
        yield result
    if len(seen) < _FEW:
        yield from tagged_matches(engine, query, options.filters)
        yield from related_matches(engine, query, options.filters)


def _is_offered(other: Query, options: Options) -> bool:
    return other.language != Language.CHINESE or options.language == Language.CHINESE


def _offer(engine: Engine, other: Query, options: Options) -> OtherReading | None:
    results = first_full_matches(engine, other, options.filters)
    searched_for = _as_searched(other, results)[1]
    return OtherReading(other.language, searched_for) if results and not searched_for.isascii() else None


def _add_versions(results: list[Result], audience: Audience) -> None:
    by_group = {result.page.group: result for result in results if result.page.group is not None}
    if not by_group:
        return
    published = Page.objects.filter(state=State.PUBLISHED).exclude(id__in=[each.page.id for each in results])
    siblings = first_members(by_group, _MAX_VERSIONS, among=published)
    admitted = admit(chain.from_iterable(siblings.values()), audience)
    for group, members in siblings.items():
        by_group[group].versions = [admitted[page_id] for page_id in members if page_id in admitted]


def _as_searched(query: Query, results: list[Result]) -> tuple[list[Respelling], str]:
    """Only forms that a shown page has are named: the vocabulary also knows the words of blocked pages."""
    own = [result for result in results if result.query is query and result.found]
    own = own[:1] if own and own[0].match == Match.PARTIAL else own  # each further one has other senses of the words
    readings, words = [], []
    for index, clause in enumerate(query.clauses):
        forms = [form for result in own for form in result.found[index].forms]
        reading = _respelling(clause, forms, own) if isinstance(clause, Phrase) else None
        readings += [reading] if reading else []
        if reading or forms or not (query.is_translated and own and isinstance(clause, Phrase)):
            words.append(reading.forms[0] if reading else clause.typed)
    return readings, " ".join(dict.fromkeys(words) if query.is_translated else words)


def _respelling(phrase: Phrase, found: list[Form], results: list[Result]) -> Respelling | None:
    if all(form.via == Via.TYPED for form in found):
        return None
    if 2 * sum(phrase.typed in result.page.text for result in results) > len(results):
        return None  # the pages write it as it was typed
    weights: dict[tuple[Via, str], float] = defaultdict(float)
    for form in found:
        if form.via != Via.TYPED and form.written != phrase.typed:
            weights[form.via, form.written] += form.weight
    ranked = sorted(weights, key=lambda key: -weights[key])
    return Respelling(phrase.typed, ranked[0][0], list(dict.fromkeys(text for _, text in ranked))) if ranked else None
