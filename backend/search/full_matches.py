"""Pages that hold everything that was asked for."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

from backend.corpus.audience import Audience
from backend.corpus.gate import Shown, admit
from backend.search.candidates import FIRST_BLOCK, Candidate, accepted
from backend.search.compiling import pages_holding
from backend.search.engines import Engine
from backend.search.engines.query import Order
from backend.search.query.matching import find
from backend.search.query.model import Form, Phrase, Query
from backend.search.ranking.snippets import snippet_of_matches
from backend.search.relevance import is_about, reranked
from backend.search.results import SORTS, Filters, Match, Options, Result

_PAGES_TRIED = 3
_SPARE = 15
"""One candidate in so many is a copy or no match."""

EASIEST, _HARDEST = 5, 1


def full_matches(engine: Engine, query: Query, options: Options) -> Iterator[Result]:
    """With a level in the options, a page may come twice."""
    order = SORTS[options.sort if query.clauses or options.sort != "relevance" else "newest"]

    def accept(candidates: list[Candidate]) -> list[Result]:
        scored = [(hit.score, result) for hit, page in candidates if (result := as_full_match(query, page))]
        return [result for _, result in scored] if order or len(scored) < 2 else reranked(query, scored)

    def good_ones(levels: frozenset[int]) -> Iterator[Result]:
        is_fruitful = True

        def accept_good(candidates: list[Candidate]) -> list[Result]:
            nonlocal is_fruitful
            good = [result for result in accept(candidates) if is_about(query, result)]
            is_fruitful = 2 * len(good) >= len(candidates)
            return good

        node = pages_holding(query, replace(options.filters, levels=levels), literals=False)
        return accepted(engine, node, options.filters.audience, accept_good, order, go_on=lambda: is_fruitful)

    if options.sort == "relevance":
        yield from chain.from_iterable(map(good_ones, _steps(options.level, options.filters.levels)))
    yield from _proposed(engine, query, options.filters, accept, order, FIRST_BLOCK)


def sample_matches(engine: Engine, query: Query, filters: Filters, count: int) -> Iterator[Result]:
    """In the engine's order, for a caller that needs about `count` pages and ranks something else than them."""

    def accept(candidates: list[Candidate]) -> list[Result]:
        return [result for _, page in candidates if (result := as_full_match(query, page))]

    return _proposed(engine, query, filters, accept, None, count + count // _SPARE)


def _proposed(
    engine: Engine,
    query: Query,
    filters: Filters,
    accept: Callable[[list[Candidate]], list[Result]],
    order: Order | None,
    first: int,
) -> Iterator[Result]:
    every, cut_alike = (pages_holding(query, filters, literals=literals) for literals in (True, False))
    seen: set[int] = set()
    for node in [every] if order or every == cut_alike else [cut_alike, every]:
        yield from accepted(engine, node, filters.audience, accept, order, seen=seen, first=first)


def first_full_matches(engine: Engine, query: Query, filters: Filters) -> list[Result]:
    """A quick look at whether, and how, pages hold a query."""
    hits = engine.search(pages_holding(query, filters), _PAGES_TRIED)
    pages = admit([hit.page_id for hit in hits], filters.audience)
    return [result for page in pages.values() if (result := as_full_match(query, page))]


def as_full_match(query: Query, page: Shown) -> Result | None:
    found = []
    for clause in query.clauses:
        if (match := find(clause, page)) is None:
            return None
        found.append(match)
    if is_excluded(query, page):
        return None
    return Result(page, Match.FULL, partial(snippet_of_matches, page.text, found), tuple(found), query)


def on_pages(engine: Engine, forms: list[Form], audience: Audience) -> list[Form]:
    """Those that a page past the gate really has. Nearly always the engine's first page settles it."""
    filters = Filters(audience)
    nodes = (pages_holding(Query((Phrase(form.written, (form,)),)), filters) for form in forms)
    proposed = [[hit.page_id for hit in engine.search(node, _PAGES_TRIED)] for node in nodes]
    firsts = admit([ids[0] for ids in proposed if ids], audience)

    def holds(page: Shown | None, form: Form) -> bool:
        return page is not None and (form.needle in page.title_terms or form.needle in page.terms.string)

    return [
        form
        for form, ids in zip(forms, proposed, strict=True)
        if ids and (holds(firsts.get(ids[0]), form) or any(holds(p, form) for p in admit(ids[1:], audience).values()))
    ]


def is_excluded(query: Query, page: Shown) -> bool:
    return bool(query.excluded) and any(find(clause, page) for clause in query.excluded)


def _steps(level: int | None, allowed: frozenset[int]) -> list[frozenset[int]]:
    """All that the learner can read, and then each harder level but the hardest."""
    if level is None or level == _HARDEST:
        return []
    steps = [frozenset(range(level, EASIEST + 1)), *(frozenset({each}) for each in range(level - 1, _HARDEST, -1))]
    return list(filter(None, (step & allowed if allowed else step for step in steps)))
