"""More like this, and pages about given words."""

from collections.abc import Iterable
from functools import partial
from heapq import nlargest
from itertools import islice

import numpy as np

from analysis.semantic.space import frozen_space
from analysis.semantic.topics import topics
from analysis.terms import distinct_terms, nouns_in
from backend.corpus.gate import Shown
from backend.search.candidates import Candidate, accepted
from backend.search.compiling import passages_with
from backend.search.find import folded
from backend.search.generations import active_engine
from backend.search.page_analysis import topic_vectors
from backend.search.query.model import Query
from backend.search.ranking.snippets import opening
from backend.search.results import Filters, Match, Result

_OPENING = 6_000
"""In characters of terms."""
_TOPICS = 20
_KEYWORDS = 20
_MEANING_WEIGHT = 1.5


def similar_pages(page: Shown, filters: Filters, limit: int) -> list[Result]:
    """Pages on the same topics, without the page's own other versions."""
    nouns = nouns_in(page.title_terms + page.terms.string[:_OPENING])
    words = [word for topic in topics(nouns, _TOPICS) for word in topic.words]
    terms = [word.lemma for word in nlargest(_KEYWORDS, words, key=lambda word: word.weight)]

    def accept(proposals: list[Candidate]) -> list[Result]:
        others = [
            each
            for each in proposals
            if each.page.id != page.id and (page.group is None or each.page.group != page.group)
        ]
        if not others:
            return []
        own, *theirs = [page.topic, *(each.page.topic for each in others)]
        scores = np.array([hit.score for hit, _ in others])
        likeness = scores / (scores.max() or 1) + _MEANING_WEIGHT * topic_vectors(theirs) @ topic_vectors([own])[0]
        return _as_results([others[index] for index in np.argsort(-likeness, kind="stable")])

    if not terms:
        return []
    with active_engine() as engine:
        return list(
            islice(folded(accepted(engine, passages_with(terms, Query(), filters), filters.audience, accept)), limit)
        )


def pages_about(lemmas: Iterable[str], filters: Filters, limit: int = 50) -> list[Shown]:
    """Pages that use most of these words, one of each group. Of many words, the rarest count."""
    terms = sorted(distinct_terms(lemmas), key=frozen_space().idf, reverse=True)
    if not terms:
        return []
    with active_engine() as engine:
        results = accepted(engine, passages_with(terms, Query(), filters), filters.audience, _as_results)
        return [result.page for result in islice(folded(results), limit)]


def _as_results(proposals: list[Candidate]) -> list[Result]:
    return [Result(page, Match.RELATED, partial(opening, page.text)) for _, page in proposals]
