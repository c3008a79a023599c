"""The words that set a text apart from others, by TF-IDF."""

from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from analysis.semantic.space import LatentSpace, frozen_space
from analysis.tokens import Analysis


class Keyword(NamedTuple):
    lemma: str
    weight: float


def keywords(analysis: Analysis, count: int, space: LatentSpace | None = None) -> list[Keyword]:
    """The `count` heaviest content words, heaviest first. IDF is the frozen space's unless another is given."""
    weights = (space or frozen_space()).weigh(analysis.content_lemmas)
    return [Keyword(*item) for item in nlargest(count, weights.items(), key=itemgetter(1))]
