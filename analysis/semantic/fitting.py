"""Latent semantic analysis: a truncated SVD of the TF-IDF matrix of words by passages."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import TYPE_CHECKING

import numpy as np

from analysis.semantic.space import LatentSpace, Vector, unit

if TYPE_CHECKING:
    from scipy.sparse import csr_array

PASSAGE_WORDS = 80
"""Longer documents are cut up: words that share a paragraph are related, words that share a novel are not."""

_SPARE_DIMENSIONS = 24
_POWER_ITERATIONS = 4


def fit_space(
    documents: Iterable[Sequence[str]], *, dimensions: int = 96, max_words: int = 40_000, min_passages: int = 2
) -> LatentSpace:
    """Fit a space to documents, each given as its content lemmas. The same documents give the same space.

    Every word in `min_passages` passages gets an IDF, and the `max_words` most common get a vector.
    A corpus too small for `dimensions` gives fewer.
    """
    words, counts = _count(documents)
    passages = np.bincount(counts.indices, minlength=len(words))
    kept = np.argsort(-passages, kind="stable")[: np.count_nonzero(passages >= min_passages)]
    if not len(kept):
        return LatentSpace.from_vectors([], np.zeros(0), np.zeros((0, 0), np.float32))

    # A passage counts by its length, so that a heap of single sentences does not make every word look rare.
    lengths = counts.sum(axis=1)
    idfs = np.log1p(lengths.sum() / (lengths @ (counts > 0))[kept])

    matrix = counts[:, kept[:max_words]]
    matrix.data = ((1 + np.log(matrix.data)) * idfs[matrix.indices]).astype(np.float32)
    return LatentSpace.from_vectors([words[column] for column in kept], idfs, _word_vectors(matrix, dimensions))


def _count(documents: Iterable[Sequence[str]]) -> tuple[list[str], "csr_array"]:
    from scipy.sparse import csr_array

    column_of: defaultdict[str, int] = defaultdict(count().__next__)
    columns, ends = array("i"), array("i", [0])
    for lemmas in documents:
        for start in range(0, len(lemmas), PASSAGE_WORDS):
            columns.extend(map(column_of.__getitem__, lemmas[start : start + PASSAGE_WORDS]))
            ends.append(len(columns))
    counts = csr_array((np.ones(len(columns), np.float32), columns, ends), shape=(len(ends) - 1, len(column_of)))
    counts.sum_duplicates()
    return list(column_of), counts


def _word_vectors(matrix: "csr_array", dimensions: int) -> Vector:
    """Randomised SVD (Halko, Martinsson and Tropp), which needs only a few passes over the matrix."""
    # Damping heavy rows and columns stops the most common words from taking every dimension.
    for axis in (1, 0):
        damping = np.maximum(matrix.power(2).sum(axis=axis), 1e-9) ** -0.25
        matrix = matrix.multiply(np.expand_dims(damping, axis)).tocsr().astype(np.float32)

    width = min(dimensions + _SPARE_DIMENSIONS, *matrix.shape)
    basis = np.random.default_rng(0).standard_normal((matrix.shape[1], width), np.float32)
    for _ in range(_POWER_ITERATIONS):
        basis = np.linalg.qr(matrix.T @ (matrix @ basis)).Q
    projected = matrix @ basis
    _, rotation = np.linalg.eigh(projected.T @ projected)
    vectors = unit(matrix.T @ (projected @ rotation[:, ::-1][:, :dimensions]))
    # All words lean one way, which would make any two texts look alike.
    return unit(vectors - vectors.mean(axis=0))
