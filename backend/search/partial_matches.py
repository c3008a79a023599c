"""Pages that answer a longer query without holding all of it, ranked by their best passage."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, repeat
from operator import attrgetter
from typing import NamedTuple

from analysis.semantic.space import frozen_space
from analysis.terms import passage_end
from backend.corpus.gate import Shown
from backend.search.candidates import FIRST_BLOCK, Candidate, accepted
from backend.search.compiling import passages_with_some
from backend.search.engines import Engine
from backend.search.engines.query import Node
from backend.search.full_matches import as_full_match, is_excluded
from backend.search.query.matching import Found
from backend.search.query.model import Forms, Query
from backend.search.ranking.features import PassageCandidate
from backend.search.ranking.model import nth_sentence, rerank, shipped_reranker
from backend.search.ranking.question import Question
from backend.search.ranking.snippets import Snippet, snippet_of_words
from backend.search.ranking.translated import TranslatedWords
from backend.search.relevance import AUTHORITY_WEIGHT, topic_closeness
from backend.search.results import Filters, Match, Options, Result

FIRST_PASSAGES = 14
"""How many are reranked for the first place. The answer is hardly ever further down by BM25."""
OFF_TOPIC = 0.1
"""A page further from the query than this cosine is dropped, unless it has `_MUCH` of the query's words."""
_MUCH, _ALL = 0.4, 0.999
_TOO_HARD_WEIGHT = 0.3
"""For each level above the learner's, in log odds."""


class _Judged(NamedTuple):
    score: float
    coverage: float
    """The share of the query's words that the passage has."""
    best_sentence: int
    words: Sequence[Forms]
    """What to mark in it."""


_Judge = Callable[[list[PassageCandidate]], list[_Judged]]


def passage_matches(engine: Engine, query: Query, options: Options) -> Iterator[Result]:
    """Mostly partial matches. Any full ones among a block's candidates come first."""
    if not query.partial_words:
        return
    is_translated = query.is_translated
    node, judge = (_for_translation if is_translated else _for_japanese)(query, options.filters)
    has_drifted = False

    def accept(candidates: list[Candidate]) -> list[Result]:
        nonlocal has_drifted
        candidates = [each for each in candidates if 0 <= each.hit.passage_start < len(each.page.terms.string) - 1]
        if not candidates:  # the index is behind these pages' text
            return []
        passages, pages = list(map(_candidate, candidates)), [page for _, page in candidates]
        judged = judge(passages)
        scores = [each.score + _standing(page, options.level) for each, page in zip(judged, pages, strict=True)]
        closeness = topic_closeness(query, pages).tolist()
        on_topic = [close >= OFF_TOPIC or each.coverage >= _MUCH for close, each in zip(closeness, judged, strict=True)]
        has_drifted = 2 * sum(on_topic) <= len(on_topic)  # and later blocks have less of the query still
        full, some = [], []
        for index in sorted(range(len(pages)), key=scores.__getitem__, reverse=True):
            (hit, page), (_, coverage, best, words) = candidates[index], judged[index]
            if (all(words) if is_translated else coverage > _ALL) and (result := as_full_match(query, page)):
                full.append(result)
            elif on_topic[index] and not (query.excluded and is_excluded(query, page)):
                forms = tuple(chain.from_iterable(words))
                if coverage >= _MUCH or _has_any(passages[index], forms):
                    found = tuple([Found([], False, each) for each in words]) if is_translated else ()
                    snippet = partial(_snippet, page, hit.passage_start, best, forms)
                    some.append(Result(page, Match.PARTIAL, snippet, found, query))
        return full + some

    first = FIRST_BLOCK if is_translated else FIRST_PASSAGES
    yield from accepted(engine, node, options.filters.audience, accept, go_on=lambda: not has_drifted, first=first)


def _for_japanese(query: Query, filters: Filters) -> tuple[Node, _Judge]:
    weights, chances = shipped_reranker()
    question = Question(query, chances)

    def judge(passages: list[PassageCandidate]) -> list[_Judged]:
        return list(map(_Judged, *rerank(question, passages, weights), repeat(query.partial_words)))

    return passages_with_some(question.boosts, query, filters), judge


def _for_translation(query: Query, filters: Filters) -> tuple[Node, _Judge]:
    words = TranslatedWords([phrase.words[0] if phrase.words else () for phrase in query.phrases], frozen_space().idf)
    return passages_with_some(words.boosts, query, filters), lambda passages: list(
        map(_Judged._make, words.weigh(passages))
    )


def _has_any(candidate: PassageCandidate, forms: Forms) -> bool:
    return any(map((candidate.title + candidate.passage).__contains__, map(attrgetter("needle"), forms)))


def _snippet(page: Shown, start: int, sentence: int, forms: Forms) -> Snippet:
    return snippet_of_words(page, nth_sentence(page.terms.string, start, sentence), forms)


def _standing(page: Shown, level: int | None) -> float:
    """What tips the balance between answers that are about as good."""
    return AUTHORITY_WEIGHT * page.authority - _TOO_HARD_WEIGHT * max(0, (level or 0) - page.level)


def _candidate(proposal: Candidate) -> PassageCandidate:
    hit, page = proposal
    string = page.terms.string
    return PassageCandidate(
        page.title_terms, string[hit.passage_start : passage_end(string, hit.passage_start)], hit.score
    )
