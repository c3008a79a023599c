"""The parts of an essay to search for."""

import re
from itertools import pairwise

from analysis.chinese import is_chinese
from analysis.essays.wording import Wording
from analysis.semantic.space import frozen_space

MAX_PROBES = 12

_MIN_WORDS, _MAX_WORDS, _MAX_LENGTH = 4, 16, 100
_PUNCTUATION = re.compile(r"\W+")  # spaces, quotes and dashes would be taken for query syntax


def probes(essay: Wording) -> list[str]:
    """The sentence with the rarest words from each stretch of the essay, so that one lifted paragraph is met."""
    if is_chinese(essay.text):  # only Japanese pages are published
        return []
    idf = frozen_space().idf
    openings = [range(start, min(end, start + _MAX_WORDS)) for start, end in pairwise(sorted(essay.sentence_bounds))]
    usable = [words for words in openings if len(words) >= _MIN_WORDS and all(essay.words[index] for index in words)]
    stretches = pairwise(len(usable) * part // MAX_PROBES for part in range(MAX_PROBES + 1))
    chosen = [
        max(usable[start:end], key=lambda words: sum(idf(essay.words[i]) for i in words if essay.is_content[i]))
        for start, end in stretches
        if start < end
    ]
    sentences = (essay.text[essay.spans[words[0]][0] : essay.spans[words[-1]][1]] for words in chosen)
    return [_PUNCTUATION.sub("、", sentence)[:_MAX_LENGTH] for sentence in sentences]
