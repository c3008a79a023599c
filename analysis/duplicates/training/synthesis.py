"""Further pairs, of the kinds that published pairs lack: easy rewrites, look-alike reports and shared boilerplate."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from random import Random

from analysis.duplicates.facts import KINDS
from analysis.duplicates.training.pairs import PASSAGE_LENGTHS, Pair, aligned_passages, sentences_of
from analysis.duplicates.training.rewriting import Rewriter
from analysis.duplicates.training.swapping import Swapper
from analysis.semantic.space import LatentSpace

MAX_ALIGNED = 30
MAX_NEAR_COPIES = 3
"""Editions mostly differ in spelling alone, and a few passages of each teach all there is to learn."""
_NAME_SOURCES = 300


class Synthesiser:
    def __init__(self, articles: Mapping[str, str], space: LatentSpace, seed: int = 0) -> None:
        """`articles` are texts by title."""
        self._random = Random(seed)
        self._articles = {title: sentences_of(text) for title, text in articles.items()}
        self._titles = list(articles)
        self._rewrite = Rewriter(space, self._random).rewrite
        openings = [
            text[:500] for text in self._random.sample(list(articles.values()), min(_NAME_SOURCES, len(articles)))
        ]
        self._swap = Swapper(openings, self._random).swap

    def from_pair(self, pair: Pair) -> Iterator[Pair]:
        """Matching passages of two versions are duplicates, and a passage and the next one are not."""
        passages = aligned_passages(pair, self._random)
        verbatim = len(set(sentences_of(pair.a)) & set(sentences_of(pair.b))) > 3 + len(sentences_of(pair.a)) / 30
        steps = list(pairwise(passages))
        for (mine, theirs), (_, following) in self._random.sample(
            steps, min(len(steps), MAX_NEAR_COPIES if verbatim else MAX_ALIGNED)
        ):
            yield Pair(mine, theirs, True, f"{pair.kind}, passage", pair.group)
            yield Pair(mine, following, False, f"{pair.kind}, next passage", pair.group)

    def from_articles(self, count: int) -> Iterator[Pair]:
        """Pairs made from `count` passages drawn at random."""
        for _ in range(count if self._titles else 0):
            title = self._random.choice(self._titles)
            length = self._random.choice(PASSAGE_LENGTHS)
            passage, following = self._passages(title, length)
            if min(len(passage), len(following)) < length / 2:
                continue
            made = [self._version(passage), self._neighbour(passage, following), self._other_event(passage, following)]
            for a, b, duplicate, kind in filter(None, made):
                yield Pair(a, b, duplicate, kind, title)

    def _version(self, passage: str) -> tuple[str, str, bool, str]:
        random = self._random
        if random.random() < 0.7:
            rewritten = self._rewrite(passage, random.uniform(0.15, 0.7))
            return passage, self._padded(rewritten, random.choice([0, 0, 0.1, 0.25])), True, "rewrite"
        sentences = sentences_of(self._rewrite(passage, random.choice([0, 0, 0.03, 0.1])))
        if random.random() < 0.2:
            random.shuffle(sentences)
        edited = self._padded("".join(sentences), random.uniform(0, 0.35))
        if random.random() < 0.3:  # a correction, in a text with many figures
            corrected, changes = self._swap(edited, ["number"], 0.06)
            edited = corrected if changes == 1 else edited
        return self._padded(passage, random.choice([0, 0.1])), edited, True, "reprint"

    def _neighbour(self, passage: str, following: str) -> tuple[str, str, bool, str]:
        random = self._random
        if random.random() < 0.5:
            return passage, self._rewrite(following, random.uniform(0, 0.5)), False, "next passage"
        shared = self._filler(len(passage) * random.uniform(0.3, 2))
        cut = random.choice([0, len(shared) // 2, len(shared)])
        return shared[:cut] + passage + shared[cut:], shared[:cut] + following + shared[cut:], False, "boilerplate"

    def _other_event(self, passage: str, following: str) -> tuple[str, str, bool, str] | None:
        random = self._random
        kinds = KINDS if random.random() < 0.4 else random.sample(KINDS, random.randint(1, 2))
        swapped, changes = self._swap(passage, kinds, random.uniform(0.35, 1))
        # The more a report is reworded, the more facts must differ before anyone could tell it from a rewrite.
        if changes < 1 + len(passage) // 700:
            return None
        if changes < 4 or random.random() < 0.25:
            return passage, swapped, False, "swapped facts"
        own, replaced = sentences_of(following), random.uniform(0, 0.6)
        first, *rest = sentences_of(swapped)
        report = first + "".join(random.choice(own) if random.random() < replaced else each for each in rest)
        return passage, self._rewrite(report, random.uniform(0, 0.4)), False, "similar report"

    def _passages(self, title: str, length: float) -> tuple[str, str]:
        """Two that follow each other."""
        sentences = self._articles[title]
        rest = iter(sentences[self._random.choice([0, self._random.randrange(len(sentences))]) :])
        return _take(rest, length), _take(rest, length * self._random.uniform(0.7, 1.3))

    def _filler(self, length: float) -> str:
        return self._passages(self._random.choice(self._titles), length)[0][: int(length)] + "\n"

    def _padded(self, text: str, share: float) -> str:
        """With other text added, as a site adds its header and an editor adds a note."""
        sentences = sentences_of(text)
        place = self._random.choice([0, len(sentences), self._random.randrange(len(sentences))])
        return "".join([*sentences[:place], self._filler(len(text) * share), *sentences[place:]])


def _take(sentences: Iterator[str], length: float) -> str:
    text = ""
    while len(text) < length and (sentence := next(sentences, "")):
        text += sentence
    return text
