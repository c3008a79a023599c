"""A text's topics: the connected parts of its word co-occurrence graph."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest

import numpy as np

from analysis.semantic.keywords import Keyword
from analysis.semantic.space import LatentSpace, Vector, frozen_space

WINDOW = 5
THRESHOLD = 0.42
MAX_WORDS = 60
_PRIOR_OCCURRENCES = 2
"""One meeting says little, so association starts from the words' latent cosine, worth this many occurrences."""

Graph = dict[Keyword, list[Keyword]]


@dataclass(frozen=True, slots=True)
class Topic:
    words: tuple[Keyword, ...]
    """Heaviest first."""
    weight: float
    """Its words' share of the weight of the whole graph, between 0 and 1."""

    @property
    def lemmas(self) -> list[str]:
        return [word.lemma for word in self.words]


def topics(
    lemmas: Sequence[str],
    count: int = 3,
    *,
    window: int = WINDOW,
    threshold: float = THRESHOLD,
    space: LatentSpace | None = None,
) -> list[Topic]:
    """The `count` heaviest topics of a text, given as its content lemmas in order."""
    graph = cooccurrence_graph(lemmas, window=window, threshold=threshold, space=space)
    total = sum(word.weight for word in graph)
    found = [
        Topic(tuple(sorted(words, key=lambda word: -word.weight)), sum(word.weight for word in words) / total)
        for words in _connected_parts(graph)
    ]
    return nlargest(count, found, key=lambda topic: topic.weight)


def cooccurrence_graph(
    lemmas: Sequence[str], *, window: int = WINDOW, threshold: float = THRESHOLD, space: LatentSpace | None = None
) -> Graph:
    """Each keyword with those that share a `window` of words with it, and whose association reaches `threshold`."""
    space = space or frozen_space()
    weights = space.weigh(lemmas)
    nodes = nlargest(MAX_WORDS, weights, key=weights.__getitem__)
    together = _meetings(lemmas, nodes, window)
    occurrences, vectors = together.diagonal(), space.vectors(nodes)
    association = (together + _PRIOR_OCCURRENCES * vectors @ vectors.T) / (
        np.sqrt(np.outer(occurrences, occurrences)) + _PRIOR_OCCURRENCES
    )
    joined = (together > 0) & (association >= threshold)
    np.fill_diagonal(joined, False)
    words = [Keyword(lemma, weights[lemma]) for lemma in nodes]
    graph: Graph = {word: [] for word in words}
    for one, other in np.argwhere(joined).tolist():
        graph[words[one]].append(words[other])
    return graph


def _meetings(lemmas: Sequence[str], nodes: list[str], window: int) -> Vector:
    """For each two nodes, how many times both occur with the other inside the window."""
    column = {lemma: index for index, lemma in enumerate(nodes)}
    places = np.array([place for place, lemma in enumerate(lemmas) if lemma in column], np.intp)
    occurs = np.eye(len(nodes), dtype=np.float32)[[column[lemmas[place]] for place in places]]
    so_far = np.vstack([np.zeros((1, len(nodes)), np.float32), occurs.cumsum(axis=0)])
    nearby = so_far[places.searchsorted(places + window)] > so_far[places.searchsorted(places - window, "right")]
    met = occurs.T @ nearby
    return np.minimum(met, met.T)


def _connected_parts(graph: Graph) -> Iterator[list[Keyword]]:
    seen: set[Keyword] = set()
    for first in graph:
        if first in seen:
            continue
        part = [first]
        seen.add(first)
        for word in part:  # grows as it is walked
            part.extend(other for other in graph[word] if other not in seen)
            seen.update(graph[word])
        yield part
