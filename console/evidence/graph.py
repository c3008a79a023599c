"""A text's co-occurrence graph, laid out for drawing as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.semantic.topics import cooccurrence_graph, topics
from filters.content import Content
from filters.findings import Finding, Stage

WIDTH, HEIGHT = 680, 340
MAX_NODES = 36
_STEPS = 300
_SPRING = 70.0
_MAX_STRETCH = 2.0
_NODE_HEIGHT = 26


class Node(NamedTuple):
    word: str
    x: int
    y: int
    width: int
    topic: int
    """1 for the heaviest of the top subgraphs, and 0 outside them."""
    listed: bool


@dataclass(frozen=True, slots=True)
class Drawing:
    nodes: list[Node]
    edges: list[tuple[Node, Node]]
    width: int = WIDTH
    height: int = HEIGHT


def draw_graph(content: Content, findings: Sequence[Finding]) -> Drawing | None:
    analysis = content.analysis("text")
    graph = cooccurrence_graph(analysis.content_lemmas)
    topic_of = {word: number for number, topic in enumerate(topics(analysis.content_lemmas), 1) for word in topic.words}
    hits = [finding for finding in findings if (finding.stage, finding.field) == (Stage.LEXICON, "text")]
    listed = {token.word.lemma for hit in hits for token in analysis.tokens(hit.start, hit.end)}
    words = sorted(graph, key=lambda word: (word.lemma not in listed, not graph[word], -word.weight))[:MAX_NODES]
    if not words:
        return None
    joined = np.array([[other in graph[word] for other in words] for word in words])
    widths = np.array([16 + sum(8 if letter.isascii() else 14 for letter in word.lemma[:12]) for word in words])
    nodes = [
        Node(word.lemma[:12], round(x), round(y), width, topic_of.get(word, 0), word.lemma in listed)
        for word, (x, y), width in zip(words, _layout(joined, widths).tolist(), widths.tolist(), strict=True)
    ]
    return Drawing(nodes, [(nodes[one], nodes[other]) for one, other in np.argwhere(np.triu(joined)).tolist()])


def _layout(joined: NDArray[np.bool_], widths: NDArray[np.int_]) -> NDArray[np.float64]:
    """Fruchterman and Reingold's forces; then the result is fitted to the box, and labels are pushed apart."""
    size = np.array([WIDTH, HEIGHT])
    extents = np.column_stack([widths, np.full(len(widths), _NODE_HEIGHT)]) / 2 + 4
    places = np.random.default_rng(0).uniform(0.2, 0.8, (len(widths), 2)) * size
    for heat in np.linspace(40, 0.5, _STEPS):
        apart = places[:, None] - places[None]
        distance = np.maximum(np.linalg.norm(apart, axis=2), 1)
        strength = (_SPRING / distance) ** 2 - joined * distance / _SPRING
        push = (apart * strength[..., None]).sum(axis=1) + (size / 2 - places) * np.array([0.9, 3.0])
        places += push * np.minimum(1, heat / np.maximum(np.linalg.norm(push, axis=1), 1))[:, None]
    lowest, spread = places.min(axis=0), np.maximum(np.ptp(places, axis=0), _SPRING)
    stretch = np.minimum((size - 2 * extents.max(axis=0)) / spread, _MAX_STRETCH)
    places = size / 2 + (places - lowest - np.ptp(places, axis=0) / 2) * stretch
    for _ in range(_STEPS // 3):
        apart = places[:, None] - places[None]
        overlapping = (np.abs(apart) < extents[:, None] + extents[None]).all(axis=2)
        places = np.clip(places + (np.sign(apart) * overlapping[..., None]).sum(axis=1), extents, size - extents)
    return places
