"""Words and pages that are close to a query in meaning alone."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from analysis.normalise import normal_form
from backend.search.candidates import Candidate, accepted
from backend.search.compiling import pages_called, passages_with_some
from backend.search.engines import Engine
from backend.search.full_matches import is_excluded
from backend.search.query.matching import find
from backend.search.query.model import Form, Phrase, Query, Via
from backend.search.ranking.snippets import opening, snippet_of_matches
from backend.search.relevance import topic_closeness
from backend.search.results import Filters, Match, Result
from lexicons.thesaurus.table import Counterpart, Language, thesaurus

_MAX_WORDS = 4
_RELATED_WORDS = 10
_CLOSE_WORD = 0.5
_CLOSE = 0.35
_MAX_RESULTS = 5


def words_related_to(query: Query) -> list[Counterpart]:
    """The closest first. A word that is close to several of the query's leads."""
    meant = [max(forms, key=lambda form: form.weight).terms for phrase in query.phrases for forms in phrase.words]
    whole = [max(phrase.forms, key=lambda form: (form.weight, form.via != Via.TYPED)).terms for phrase in query.phrases]
    own = list(dict.fromkeys([*whole, *meant]))[:_MAX_WORDS]
    closeness: dict[Counterpart, float] = defaultdict(float)
    for terms in own:
        for word in thesaurus().counterparts(" ".join(terms), Language.JAPANESE):
            closeness[word._replace(weight=0)] += word.weight
    ranked = sorted((word._replace(weight=min(1, close)) for word, close in closeness.items()), key=lambda w: -w.weight)
    return [word for word in ranked if word.terms not in own]


def tagged_matches(engine: Engine, query: Query, filters: Filters) -> Iterator[Result]:
    """Pages that are tagged with the query's one phrase: a tale seldom says 昔話."""
    if len(query.phrases) != 1:
        return iter(())
    forms = query.phrases[0].forms
    names = {normal_form(form.written) for form in forms}

    def accept(candidates: list[Candidate]) -> list[Result]:
        return [
            Result(page, Match.RELATED, partial(opening, page.text))
            for _, page in candidates
            if names.intersection(map(normal_form, page.tags)) and not is_excluded(query, page)
        ]

    node = pages_called(forms, query, filters)
    return islice(accepted(engine, node, filters.audience, accept, go_on=lambda: False), _MAX_RESULTS)


def related_matches(engine: Engine, query: Query, filters: Filters) -> Iterator[Result]:
    """Pages on the query's topic that use words related to it."""
    words = [word for word in words_related_to(query)[:_RELATED_WORDS] if word.weight >= _CLOSE_WORD]
    if not words:
        return iter(())
    forms = [(Form(word.terms, word.written),) for word in words]
    topic = replace(query, lemmas=(*query.lemmas, *(word.terms[0] for word in words[:3] if len(word.terms) == 1)))
    typed = [normal_form(clause.typed) for clause in query.clauses]

    def accept(candidates: list[Candidate]) -> list[Result]:
        closeness = topic_closeness(topic, [page for _, page in candidates]).tolist()
        highest = max(1e-6, *(hit.score for hit, _ in candidates))
        ranked = sorted(
            zip(closeness, candidates, strict=True), key=lambda pair: -pair[0] - pair[1].hit.score / highest / 2
        )
        return [
            Result(page, Match.RELATED, partial(snippet_of_matches, page.text, found))
            for close, (_, page) in ranked
            # A page that has the query's characters and is no match has a false friend: 東京都 for 京都.
            if close >= _CLOSE and not any(text in page.text for text in typed) and not is_excluded(query, page)
            if (found := [each for own in forms if (each := find(Phrase(own[0].written, own), page))])
        ]

    boosts = {term: word.weight / len(word.terms) for word in reversed(words) for term in word.terms}
    node = passages_with_some(boosts, query, filters)
    return islice(accepted(engine, node, filters.audience, accept, go_on=lambda: False), _MAX_RESULTS)
