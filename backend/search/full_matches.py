"""Pages that hold everything that was asked for."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise

import numpy as np

from analysis.scripts import KANJI, KATAKANA
from analysis.semantic.space import Vector, frozen_space
from backend.corpus.audience import Audience
from backend.corpus.gate import Shown, admit
from backend.search.candidates import FIRST_BLOCK, Candidate, accepted
from backend.search.compiling import pages_holding
from backend.search.engines import Engine
from backend.search.engines.query import Order
from backend.search.page_analysis import topic_vectors
from backend.search.query.matching import Found, find
from backend.search.query.model import Form, Phrase, Query
from backend.search.ranking.snippets import snippet_of_matches
from backend.search.results import SORTS, Filters, Match, Options, Result

TOPIC_WEIGHT = 1.0
"""Against a BM25 score scaled to 1. It sinks a page that mentions the query in passing."""
AUTHORITY_WEIGHT = 0.1
_CLOSENESS_WEIGHT = 0.3
_OPENING_WEIGHT = 0.3
_OPENING = 15
_REWORDING_COST = 0.5
_LIKELIHOOD_WEIGHT = 1.0
_OWN_WORD_WEIGHT = 0.7
_NEAR = 40
_COMPOUND = re.compile(f"[{KANJI}{KATAKANA}ー\\d]{{2}}")
_PAGES_TRIED = 3
_SPARE = 15
"""One candidate in so many is a copy or no match."""

EASIEST, _HARDEST = 5, 1
_A_MENTION = 600
"""A page is about a word that it uses once in this many characters, or three times."""


def full_matches(engine: Engine, query: Query, options: Options) -> Iterator[Result]:
    """With a level in the options, a page may come twice."""
    order = SORTS[options.sort if query.clauses or options.sort != "relevance" else "newest"]

    def accept(candidates: list[Candidate]) -> list[Result]:
        scored = [(hit.score, result) for hit, page in candidates if (result := as_full_match(query, page))]
        return [result for _, result in scored] if order or len(scored) < 2 else _reranked(query, scored)

    def good_ones(levels: frozenset[int]) -> Iterator[Result]:
        is_fruitful = True

        def accept_good(candidates: list[Candidate]) -> list[Result]:
            nonlocal is_fruitful
            good = [result for result in accept(candidates) if _is_about(query, result)]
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


def topic_closeness(query: Query, pages: list[Shown]) -> Vector:
    return topic_vectors(page.topic for page in pages) @ frozen_space().embed(query.lemmas)


def _steps(level: int | None, allowed: frozenset[int]) -> list[frozenset[int]]:
    """All that the learner can read, and then each harder level but the hardest."""
    if level is None or level == _HARDEST:
        return []
    steps = [frozenset(range(level, EASIEST + 1)), *(frozenset({each}) for each in range(level - 1, _HARDEST, -1))]
    return list(filter(None, (step & allowed if allowed else step for step in steps)))


def _is_about(query: Query, result: Result) -> bool:
    """Being easy does not make up for naming the topic once in passing. Grammar is worth reading wherever it is."""
    if query.is_translated and not all(_stands_alone(found, result.page.text) for found in result.found):
        return False  # the 月 of 3月 is not the moon
    topical = (
        found
        for clause, found in zip(query.clauses, result.found, strict=True)
        if isinstance(clause, Phrase) and clause.words
    )
    return all(found.in_title or len(found.places) >= min(3, result.page.length / _A_MENTION) for found in topical)


def _reranked(query: Query, scored: list[tuple[float, Result]]) -> list[Result]:
    results = [result for _, result in scored]
    scores = np.array([score for score, _ in scored])
    scores = scores / max(scores.max(), 1e-6) + TOPIC_WEIGHT * topic_closeness(query, [each.page for each in results])
    scores += [AUTHORITY_WEIGHT * each.page.authority + _CLOSENESS_WEIGHT * _closeness(each.found) for each in results]
    scores += [_OPENING_WEIGHT * _opens_with(each) for each in results]
    scores -= [_REWORDING_COST * any(found.is_reworded for found in each.found) for each in results]
    if query.is_translated:
        scores += [np.mean([_faithfulness(found, each.page.text) for found in each.found]) for each in results]
    return [results[index] for index in np.argsort(-scores, kind="stable")]


def _opens_with(result: Result) -> float:
    """A page without a title, such as one of a list of answers, names its subject in its first words."""
    if result.page.title or not result.found:
        return 0
    return _OPENING / (_OPENING + max(found.places[0][0][0] if found.places else 0 for found in result.found))


def _faithfulness(found: Found, text: str) -> float:
    """More for the likeliest translation, spelt in the usual way, as a word of its own: 運転 and not 運転手."""
    if not found.forms:
        return 0
    form = max(found.forms, key=lambda each: each.weight)
    is_spelt_so = found.in_title or any(text.startswith(form.written[0], place[0][0]) for place in found.places[:3])
    return _LIKELIHOOD_WEIGHT * form.weight + _OWN_WORD_WEIGHT * (is_spelt_so + _stands_alone(found, text))


def _stands_alone(found: Found, text: str) -> bool:
    spans = [place[0] for place in found.places[:3]]
    return not spans or any(not _is_joined(text, start) and not _is_joined(text, end) for start, end in spans)


def _is_joined(text: str, position: int) -> bool:
    return position > 0 and _COMPOUND.match(text, position - 1) is not None


def _closeness(found: tuple[Found, ...]) -> float:
    """Near 1 when the parts of a pattern, or the words of a query, stand together somewhere."""
    gaps = [
        min(abs(one[0][0] - other[0][0]) for one in first.places for other in second.places)
        for first, second in pairwise(found)
        if first.places and second.places
    ]
    gaps += [
        min(place[-1][0] - place[0][1] for place in each.places) * 4
        for each in found
        if each.places and len(each.places[0]) > 1
    ]
    return _NEAR / (_NEAR + max(gaps)) if gaps else 1.0
