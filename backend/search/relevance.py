"""Which of the pages that hold a query are about it, and the order that they come in."""

import re
from itertools import pairwise
from operator import attrgetter

import numpy as np

from analysis.scripts import KANJI, KATAKANA
from analysis.semantic.space import Vector, frozen_space
from backend.corpus.gate import Shown
from backend.search.page_analysis import topic_cosines
from backend.search.query.matching import Found
from backend.search.query.model import Clause, Grammar, Pattern, Phrase, Query, Via
from backend.search.results import Result

TOPIC_WEIGHT = 1.0
"""Against a BM25 score scaled to 1. It sinks a page that mentions the query in passing."""
AUTHORITY_WEIGHT = 0.1
_CLOSENESS_WEIGHT = 0.3
_UNSHOWN_COST = _UNTRANSLATED_COST = 1.0
_OPENING_WEIGHT = 0.3
_OPENING = 15
_REWORDING_COST = 0.5
_LIKELIHOOD_WEIGHT = 1.0
_OWN_WORD_WEIGHT = 0.7
_NEAR = 40
_TILDE = re.compile("[〜～~]")
_COMPOUND = re.compile(f"[{KANJI}{KATAKANA}ー\\d]{{2}}")
_A_MENTION = 600
"""A page is about a word that it uses once in this many characters, or three times."""


def topic_closeness(query: Query, pages: list[Shown]) -> Vector:
    return topic_cosines(map(attrgetter("topic"), pages), frozen_space().embed_distinct(query.lemmas))


def is_about(query: Query, result: Result) -> bool:
    """Being easy does not make up for naming the topic once in passing. Grammar is worth reading wherever it is."""
    if query.is_translated and not all(_stands_alone(found, result.page.text) for found in result.found):
        return False  # the 月 of 3月 is not the moon
    if _has_no_example(query, result) or any(map(_is_untranslated, query.clauses, result.found)):
        return False
    topical = (
        found
        for clause, found in zip(query.clauses, result.found, strict=True)
        if isinstance(clause, Phrase) and clause.words
    )
    return all(found.in_title or len(found.places) >= min(3, result.page.length / _A_MENTION) for found in topical)


def reranked(query: Query, scored: list[tuple[float, Result]]) -> list[Result]:
    results = [result for _, result in scored]
    scores = np.array([score for score, _ in scored])
    scores = scores / max(scores.max(), 1e-6) + TOPIC_WEIGHT * topic_closeness(query, [each.page for each in results])
    scores += [AUTHORITY_WEIGHT * each.page.authority + _CLOSENESS_WEIGHT * _closeness(each.found) for each in results]
    scores -= [_UNSHOWN_COST * _has_no_example(query, each) for each in results]
    scores -= [_REWORDING_COST * any(found.is_reworded for found in each.found) for each in results]
    if query.is_translated:
        scores -= [_UNTRANSLATED_COST * any(map(_is_untranslated, query.clauses, each.found)) for each in results]
        scores += [np.mean([_faithfulness(found, each.page.text) for found in each.found]) for each in results]
    else:
        scores += [_OPENING_WEIGHT * _opens_with(each) for each in results]
    return [results[index] for index in np.argsort(-scores, kind="stable")]


def _has_no_example(query: Query, result: Result) -> bool:
    """Grammar that only the title uses cannot be marked in a snippet. A title with a tilde is a lesson's, on it."""
    if _TILDE.search(result.page.title):
        return False
    pairs = zip(query.clauses, result.found, strict=True)
    return any(isinstance(clause, Grammar | Pattern) and not found.places for clause, found in pairs)


def _is_untranslated(clause: Clause, found: Found) -> bool:
    """A page with only the letters of "fox" teaches nothing. Those of iPhone are its likeliest form."""
    is_as_typed = bool(found.forms) and all(form.via == Via.TYPED for form in found.forms)
    return is_as_typed and isinstance(clause, Phrase) and clause.forms[0].via == Via.ENGLISH and clause.typed.islower()


def _opens_with(result: Result) -> float:
    """A page without a title, such as one of a list of answers, names its subject in its first words."""
    firsts, text = [found.places[0][0] for found in result.found if found.places], result.page.text
    if result.page.title or not firsts or any(_is_joined(text, edge) for span in firsts for edge in span):
        return 0  # 資金不足 is another subject than 資金
    return _OPENING / (_OPENING + max(start for start, _ in firsts))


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
