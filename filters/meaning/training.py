"""Fits a meaning model to examples, from nothing or starting from another model."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from analysis.semantic.space import Vector, unit
from analysis.tokens import analyse
from analysis.words import Word
from filters.meaning.categories import Categories, topic_vector
from filters.meaning.classifier import BUCKETS, Classifier, length_scale, word_features
from filters.meaning.examples import Example
from filters.meaning.model import Model
from filters.meaning.stage import words_in
from filters.passages import passage_spans

_PRIOR_VARIANCE = 8.0
_ITERATIONS = 60
_BASE_VECTOR_EXAMPLES = 20
"""A category's vector counts as this many examples against new ones."""

Floats = NDArray[np.floating]


@dataclass(frozen=True, slots=True)
class Passage:
    words: list[Word]
    example: Example


def passages_of(example: Example) -> list[Passage]:
    analysis = analyse(example.text)
    return [Passage(words_in(analysis, *span), example) for span in passage_spans(len(example.text))]


def train(examples: Iterable[list[Passage]], base: Model | None = None) -> Model:
    """Each example comes as its passages.

    Only part of a harmful text is harmful. So a first fit finds the worst passage of each, and the second learns
    from that alone; otherwise plain narration would be learned as harm.
    """
    groups = list(examples)
    start = base.classifier if base else None
    rough = _fit([(passage, len(group) ** -0.5) for group in groups for passage in group], start)
    chosen: list[tuple[Passage, float]] = []
    for group in groups:
        if group[0].example.harmful:
            chosen.append((max(group, key=lambda passage: rough.log_odds(passage.words)), 1.0))
        else:
            chosen.extend((passage, len(group) ** -0.5) for passage in group)
    return Model(
        _fit(chosen, start), _categories([passage for passage, _ in chosen], base.categories if base else None)
    )


def _fit(weighted: list[tuple[Passage, float]], base: Classifier | None) -> Classifier:
    """Logistic regression, drawn towards `base`, whose bias it keeps: an admin's examples are no fair sample."""
    presence, features = _matrices([passage for passage, _ in weighted])
    harmful = np.array([passage.example.harmful for passage, _ in weighted], np.float32)
    importance = np.array([share * passage.example.importance for passage, share in weighted])
    start = base.weights if base else np.zeros(BUCKETS, np.float32)
    offsets = presence @ (features @ start) + (base.bias if base else 0)
    used = np.unique(features.indices)
    features = features[:, used]
    scales = _scales(presence.sign(), features, harmful, importance)

    def loss(change: Floats) -> tuple[float, Floats]:
        steps, bias = change[:-1], change[-1]
        log_odds = offsets + presence @ (features @ (steps * scales)) + bias
        errors = importance * (special.expit(log_odds) - harmful)
        gradient = scales * (features.T @ (presence.T @ errors)) + steps / _PRIOR_VARIANCE
        value = importance @ (np.logaddexp(0, log_odds) - harmful * log_odds) + steps @ steps / 2 / _PRIOR_VARIANCE
        return value, np.append(gradient, 0 if base else errors.sum())

    options = {"maxiter": _ITERATIONS, "maxcor": 5}
    change = optimize.minimize(loss, np.zeros(len(used) + 1), jac=True, method="L-BFGS-B", options=options).x
    weights = start.copy()
    weights[used] += change[:-1] * scales
    return Classifier(weights, base.bias if base else float(change[-1]))


def _matrices(passages: list[Passage]) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Passages by words, and words by features. Their product would be ten times as large."""
    columns: dict[Word, int] = {}
    rows = [[columns.setdefault(word, len(columns)) for word in dict.fromkeys(p.words)] for p in passages]
    presence = _matrix(([(column, length_scale(len(row))) for column in row] for row in rows), len(columns))
    return presence, _matrix(map(word_features, columns), BUCKETS)


def _matrix(rows: Iterable[list[tuple[int, float]]], width: int) -> sparse.csr_array:
    cells = [np.array(row).reshape(-1, 2) for row in rows]
    columns, values = np.concatenate(cells).T
    starts = np.cumsum([0, *map(len, cells)])
    return sparse.csr_array((values, columns.astype(np.int32), starts), shape=(len(cells), width))


def _scales(presence: sparse.csr_array, features: sparse.csr_array, harmful: Floats, importance: Floats) -> Floats:
    """Let a feature grow more freely the more it is confined to harm."""
    in_harm, elsewhere = (features.T @ (presence.T @ (importance * side)) for side in (harmful, 1 - harmful))
    ratio = (in_harm + 1) / (elsewhere * in_harm.sum() / elsewhere.sum() + 1)
    return 0.5 + 0.5 * np.log(ratio).clip(min=0)


def _categories(passages: list[Passage], base: Categories | None) -> Categories:
    """The centre is that of the labelled harmless passages, which are closer in manner than the background is."""
    harmless = (passage for passage in passages if not passage.example.harmful and passage.example.importance >= 1)
    centre = base.centre if base else np.mean([topic_vector(passage.words) for passage in harmless], axis=0)
    sums: dict[str, Vector] = defaultdict(lambda: np.zeros_like(centre))
    if base:
        sums.update(zip(base.names, base.vectors * _BASE_VECTOR_EXAMPLES, strict=True))
    for passage in passages:
        if passage.example.harmful and (names := passage.example.categories):
            pull = (topic_vector(passage.words) - centre) / len(names)
            for name in names:
                sums[name] += pull
    return Categories(list(sums), unit(np.array(list(sums.values()))), centre)
