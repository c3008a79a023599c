"""Telling apart the senses of a word by the company that it keeps."""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import chain

import numpy as np

from analysis.semantic.space import Vector, frozen_space, unit

_APART = 0.03
"""Groups are different senses if, with what all the contexts share taken out, their mean cosine is below this."""
_MOST_WEIGHED = 40


def cluster(vectors: Vector) -> list[list[int]]:
    """Average-link clustering of unit rows. Largest group first, each in the order given."""
    groups = {index: [index] for index in range(len(vectors))}
    own = unit(vectors - vectors.mean(axis=0))
    likeness = (own @ own.T).astype(np.float64)
    np.fill_diagonal(likeness, -np.inf)
    while len(groups) > 1 and likeness.item(closest := int(likeness.argmax())) >= _APART:
        kept, joined = sorted(divmod(closest, len(vectors)))
        share = len(groups[kept]) / (len(groups[kept]) + len(groups[joined]))
        likeness[kept] = likeness[:, kept] = share * likeness[kept] + (1 - share) * likeness[joined]
        likeness[joined] = likeness[:, joined] = -np.inf
        groups[kept] += groups.pop(joined)
    return sorted(map(sorted, groups.values()), key=lambda members: (-len(members), members[0]))


def telling_words(contexts: Sequence[Sequence[str]], groups: list[list[int]], count: int) -> Iterator[list[str]]:
    """For each group of contexts, the words that most set it apart from the other ones. No context repeats a word."""
    everywhere, idf = Counter(chain.from_iterable(contexts)), frozen_space().idf
    for members in groups:
        inside, others = Counter(chain.from_iterable(contexts[i] for i in members)), len(contexts) - len(members)
        distinctness = {
            word: ((uses - 0.5) / len(members) - (everywhere[word] - uses) / (others or 1)) * idf(word)
            for word, uses in inside.most_common(_MOST_WEIGHED)
        }
        yield nlargest(count, distinctness, key=distinctness.__getitem__)
