"""A vector for each category in the frozen latent space, to compare a passage's topics with."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analysis.semantic.space import Vector, frozen_space, unit
from analysis.semantic.topics import topics
from analysis.words import Word

_TOPICS = 3


@dataclass(frozen=True)
class Categories:
    names: list[str]
    vectors: Vector
    centre: Vector
    """Where harmless passages lie. Directions start here, or every category would mean "not an encyclopedia"."""

    def nearest(self, words: Sequence[Word]) -> tuple[str, float]:
        """The category closest to the passage's main topics, with the cosine."""
        cosines = self.vectors @ unit(topic_vector(words) - self.centre)
        return self.names[cosines.argmax()], float(cosines.max())


def topic_vector(words: Sequence[Word]) -> Vector:
    """The heaviest subgraphs of the passage's co-occurrence graph, projected into the latent space."""
    space = frozen_space()
    vector = np.zeros(space.dimensions, np.float32)
    for topic in topics([word.lemma for word in words if word.is_content], _TOPICS):
        vector += topic.weight * space.embed(topic.lemmas)
    return unit(vector)
