"""What the reranker looks for: a question's words by their worth, their synonyms, and the kind of answer it wants."""

import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from itertools import repeat
from operator import itemgetter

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


class Question:
    """What only a close reading needs is worked out when that asks for it."""

    def __init__(self, query: Query, chances: Mapping[str, float]) -> None:
        """`chances` has the terms whose chance is not the usual one."""
        self.wording = "\n".join([phrase.wording for phrase in query.phrases])
        """All of it, as stored terms."""
        sizes, idf = content_terms(query), frozen_space().idf
        self._chances = own = {term: chances.get(term, USUAL_CHANCE) for term in sizes}
        worths = [(idf(term) * chance**2 / sizes[term] ** 0.5, term) for term, chance in own.items()]
        ranked = sorted(worths, reverse=True)[:_MAX_TERMS]
        total = sum(map(itemgetter(0), ranked)) or 1
        self.worth = {term: each / total for each, term in ranked}
        """Of each term of its content words, highest first. They sum to 1."""
        asked = [term for term in self.worth if own[term] >= _HOPELESS] or self.worth
        self.boosts: dict[str, float] = {term: own[term] ** 0.5 for term in asked}
        """What to ask the engine for, which knows how rare each term is."""

    @cached_property
    def compounds(self) -> dict[str, float]:
        """The worth of each run of nouns, as it would stand in stored terms."""
        return {f" {noun}": sum(map(self.worth.get, noun.split(), repeat(0.0))) for noun in compounds_in(self.wording)}

    @cached_property
    def synonyms(self) -> list[tuple[str, int, float]]:
        """A term, the place in `worth` of the term that it may stand for, and how well it does."""
        return [
            (synonym, place, closeness)
            for place, term in enumerate(self.worth)
            for synonym, closeness in _synonyms(term)
            if synonym not in self._chances
        ]

    @cached_property
    def signs_of_answer(self) -> list[re.Pattern[str]]:
        return [answering for asking, answering in _KINDS_OF_ANSWER if asking.search(self.wording)]


def content_terms(query: Query) -> dict[str, int]:
    """Each with the number of terms in its word."""
    return {term: len(form.terms) for forms in query.partial_words for form in forms for term in form.terms[:8]}


@lru_cache(maxsize=20_000)
def _synonyms(term: str) -> list[tuple[str, float]]:
    words = thesaurus().counterparts(term, Language.JAPANESE, most=_SYNONYMS)
    return [(word.terms[0], word.weight**2) for word in words if len(word.terms) == 1]
