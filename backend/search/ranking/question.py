"""What the reranker looks for: a question's words by their worth, their synonyms, and the kind of answer it wants."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from analysis.semantic.space import frozen_space
from analysis.terms import compounds_in
from backend.search.query.model import Query
from lexicons.thesaurus.table import Language, thesaurus

USUAL_CHANCE = 0.9
"""That a word of a question is in its answer. Those that only ask, such as 何 and 名前, have a lower one."""
_HOPELESS = 0.2
_MAX_TERMS = 40
_SYNONYMS = 6
# How a question asks, and what its answer then has. Both are in stored terms.
_KINDS_OF_ANSWER = [
    (re.compile(f" (?:{asking}) "), re.compile(answering))
    for asking, answering in [
        ("いつ|何 ?[年月日時]|時期|期限|期間|時間|日程", r"\d (?:年|月|日|世紀|時|週間|箇月) | 時代 "),
        ("幾ら|何 円|[^ ]*額|料金|費用", " 円 | 無料 "),
        ("幾 つ|何 [人回個歳本件名%]|ど[のれ] (?:くらい|だけ|ほど)|[^ ]*[数量率] は", r"\d [^年月日]"),
        ("何故|理由|原因|どう 為る て", " (?:為|から|理由|原因|因る) "),
        ("どこ|場所", " (?:窓口|階|住所|所在|場所|に 有る) "),
    ]
]


class Question(NamedTuple):
    wording: str
    """All of it, as stored terms."""
    worth: dict[str, float]
    """Of each term of its content words, highest first. They sum to 1."""
    compounds: dict[str, float]
    """The worth of each run of nouns, as it would stand in stored terms."""
    boosts: dict[str, float]
    """What to ask the engine for, which knows how rare each term is."""
    synonyms: list[tuple[str, int, float]]
    """A term, the place in `worth` of the term that it may stand for, and how well it does."""
    signs_of_answer: list[re.Pattern[str]]

    @classmethod
    def of(cls, query: Query, chances: Mapping[str, float]) -> "Question":
        """`chances` has the terms whose chance is not the usual one."""
        wording = "\n".join(phrase.wording for phrase in query.phrases)
        sizes, idf = content_terms(query), frozen_space().idf
        own = {term: chances.get(term, USUAL_CHANCE) for term in sizes}
        worths = ((idf(term) * chance**2 / sizes[term] ** 0.5, term) for term, chance in own.items())
        ranked = sorted(worths, reverse=True)[:_MAX_TERMS]
        total = sum(worth for worth, _ in ranked) or 1
        terms = [term for _, term in ranked]
        asked = [term for term in terms if own[term] >= _HOPELESS] or terms
        worth = {term: each / total for each, term in ranked}
        return cls(
            wording,
            worth,
            {f" {noun}": sum(worth.get(term, 0) for term in noun.split()) for noun in compounds_in(wording)},
            {term: own[term] ** 0.5 for term in asked},
            [
                (synonym, place, closeness)
                for place, term in enumerate(terms)
                for synonym, closeness in _synonyms(term)
                if synonym not in own
            ],
            [answering for asking, answering in _KINDS_OF_ANSWER if asking.search(wording)],
        )


def content_terms(query: Query) -> dict[str, int]:
    """Each with the number of terms in its word."""
    return {term: len(form.terms) for forms in query.partial_words for form in forms for term in form.terms[:8]}


@lru_cache(maxsize=20_000)
def _synonyms(term: str) -> list[tuple[str, float]]:
    words = thesaurus().counterparts(term, Language.JAPANESE, most=_SYNONYMS)
    return [(word.terms[0], word.weight**2) for word in words if len(word.terms) == 1]
