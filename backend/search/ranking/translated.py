"""How well each candidate passage answers a translated query.

Word order and spelling say nothing across languages, so only the words count: each by the best of its translations that
the passage has.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from analysis.terms import SENTENCE_END
from backend.search.query.model import Form, Forms
from backend.search.ranking.features import PassageCandidate

_DOUBT = 0.35
"""A translation counts by this power of its chance: where a page has it, it is likelier than it was."""
_WORTH_SHOWING = 0.05
_RAREST = 9.0
_ENGINE_WEIGHT = 0.6
_SENTENCE_WEIGHT = 0.5
_LENGTH_WEIGHT = 0.06
_LOG_ODDS = 8
"""Brings a score to about the scale of the Japanese reranker's."""


class Agreement(NamedTuple):
    score: float
    coverage: float
    """The share of the query that the passage and its title have."""
    best_sentence: int
    forms: list[Forms]
    """For each word, the one form that the passage has it in, or none."""


class TranslatedWords:
    def __init__(self, words: Sequence[Forms], idf: Callable[[str], float]) -> None:
        self.boosts: dict[str, float] = {}
        """What to ask the engine for, the most telling first."""
        self._by_term: dict[str, list[tuple[int, float, Form]]] = defaultdict(list)
        self._count, self._total = len(words), 1e-6
        for number, forms in enumerate(words):
            best = 0.0
            for form in forms:
                rarest = max(form.terms, key=idf) if len(form.terms) > 1 else form.terms[0]
                worth = form.weight**_DOUBT * min(idf(rarest), _RAREST)
                best = max(best, worth)
                self._by_term[rarest].append((number, worth, form))
                for term in form.terms:
                    self.boosts[term] = max(self.boosts.get(term, 0), (form.weight / len(form.terms)) ** 0.5)
            self._total += best
        self.boosts = dict(sorted(self.boosts.items(), key=lambda item: -item[1] * idf(item[0])))
        self._terms = frozenset(self._by_term)

    def weigh(self, candidates: Sequence[PassageCandidate]) -> list[Agreement]:
        highest = max(1e-6, *(candidate.engine_score for candidate in candidates))
        return [self._agreement(candidate, candidate.engine_score / highest) for candidate in candidates]

    def _agreement(self, candidate: PassageCandidate, engine_score: float) -> Agreement:
        title = self._held(candidate.title)
        sentences = [self._held(sentence) for sentence in candidate.passage.split(SENTENCE_END)[:-1]] or [[]]
        merits = [_worth(title + each) + 0.1 * _worth(each) if each else 0 for each in sentences]
        whole = _best_of_each(held for each in (title, *sentences) for held in each)
        coverage = sum(worth for worth, _ in whole.values()) / self._total
        best = merits.index(max(merits))
        score = (
            coverage
            + _SENTENCE_WEIGHT * merits[best] / self._total
            + _ENGINE_WEIGHT * engine_score
            - _LENGTH_WEIGHT * math.log(len(candidate.passage))
        )
        found = whole | _best_of_each(sentences[best])
        shown = {number: each for number, each in found.items() if each[1].weight >= _WORTH_SHOWING} or found
        forms: list[Forms] = [(shown[number][1],) if number in shown else () for number in range(self._count)]
        return Agreement(_LOG_ODDS * score, coverage, best, forms)

    def _held(self, terms: str) -> list[tuple[int, float, Form]]:
        met = sorted(self._terms.intersection(terms.split()))
        return [each for term in met for each in self._by_term[term] if each[2].needle in terms]


def _best_of_each(held: Iterable[tuple[int, float, Form]]) -> dict[int, tuple[float, Form]]:
    best: dict[int, tuple[float, Form]] = {}
    for number, worth, form in held:
        if number not in best or worth > best[number][0]:
            best[number] = worth, form
    return best


def _worth(held: list[tuple[int, float, Form]]) -> float:
    return sum([worth for worth, _ in _best_of_each(held).values()])
