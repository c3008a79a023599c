"""The reranker: a linear model of how well each candidate passage answers a question."""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from analysis.sentences import Span
from analysis.terms import SENTENCE_END
from backend.search.ranking.features import FEATURES, QUICK, Matrix, PassageCandidate, measure_closely, measure_quickly
from backend.search.ranking.question import Question

WEIGHTS = Path(__file__).with_name("weights.json")

_COVERAGE = FEATURES.index("words: passage")
_FAR_BEHIND, _CLEAR_LEAD = 0.8, 0.1
"""A passage that leads by this much both in BM25 and in its share of the words all but always stays first."""
_OUT_OF_REACH = 4.0
"""In log odds. The features that are not quick all but never make up so much."""
_MOST_CONTENDERS = 6


class Reranker(NamedTuple):
    weights: Matrix
    """One for each of `FEATURES`, in log odds."""
    chances: dict[str, float]
    """See `Question`."""

    def save(self, path: Path) -> None:
        weights = {name: round(float(weight), 3) for name, weight in zip(FEATURES, self.weights, strict=True)}
        stored = json.dumps({"weights": weights, "chances": self.chances}, indent=2, ensure_ascii=False)
        path.write_text(f"{stored}\n", encoding="utf-8")


@cache
def shipped_reranker() -> Reranker:
    stored = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return Reranker(np.array([stored["weights"][name] for name in FEATURES], np.float32), stored["chances"])


class Ranked(NamedTuple):
    scores: list[float]
    coverages: list[float]
    """The share of the question's words that each passage has."""
    best_sentences: list[int]


def rerank(question: Question, candidates: Sequence[PassageCandidate], weights: Matrix) -> Ranked:
    """The less the first place is in doubt, the less is read. Only those that may come first are read closely."""
    if len(candidates) > 1 and candidates[1].engine_score < _FAR_BEHIND * candidates[0].engine_score:
        ranked = _by_words(question, candidates, weights)
        if ranked.coverages[0] > max(ranked.coverages[1:]) + _CLEAR_LEAD:
            return ranked
    features, sentences = measure_quickly(question, candidates)
    scores = (features @ weights[: len(QUICK)]).tolist()
    lowest = max(scores) - _OUT_OF_REACH
    best = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)[:_MOST_CONTENDERS]
    contenders = [index for index in best if scores[index] > lowest]
    if len(contenders) > 1:
        traits = [measure_closely(question, candidates[index], sentences[index]) for index in contenders]
        gains = (np.array(traits, np.float32) @ weights[len(QUICK) :]).tolist()
        for index, gain in zip(contenders, gains, strict=True):
            scores[index] += gain - min(gains)
    return Ranked(scores, features[:, _COVERAGE].tolist(), sentences)


def nth_sentence(string: str, start: int, number: int) -> Span:
    """The stretch of stored terms that is sentence `number` of the passage at `start`."""
    for _ in range(number):
        start = string.index(SENTENCE_END, start) + 1
    return start, string.index(SENTENCE_END, start) + 1


def _by_words(question: Question, candidates: Sequence[PassageCandidate], weights: Matrix) -> Ranked:
    """The share of the question's words in a sentence, or in the passage, stands for that of every kind of unit."""
    of_sentence, of_passage, of_engine = _pooled(*weights.tolist())
    worth = {f" {term} ": each for term, each in question.worth.items()}
    ranked = Ranked([], [], [])
    for title, passage, engine_score in candidates:
        has = (title + passage).__contains__
        held = list(filter(has, compress(worth, map(has, question.worth))))  # see `Form.is_in`
        coverage = sum(map(worth.__getitem__, held))
        # What the title has says little about which sentence to show.
        merits = [worth[needle] / 2 if needle in title else worth[needle] for needle in held]
        by_sentence = [sum(compress(merits, map(each.__contains__, held))) for each in passage.split(SENTENCE_END)]
        best = max(by_sentence)
        relative = engine_score / candidates[0].engine_score
        ranked.scores.append(
            of_sentence * (coverage - sum(merits) + best) + of_passage * coverage + of_engine * relative
        )
        ranked.coverages.append(coverage)
        ranked.best_sentences.append(by_sentence.index(best))
    return ranked


@lru_cache(maxsize=1)
def _pooled(*weights: float) -> list[float]:
    """The sums of those for a sentence, for the passage and for the engine's score."""
    own = [(name, weight) for name, weight in zip(FEATURES, weights, strict=True) if "synonyms" not in name]
    return [sum(weight for name, weight in own if scope in name) for scope in ("sentence", "passage", "engine")]
