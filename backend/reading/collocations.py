"""The words that most often go with a word, counted in the sentences that hold it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from analysis.collocations import Pair, PairKind, lemma_of, pairs_with
from analysis.furigana.alignment import spoken
from analysis.standalone import is_whole, looks_whole
from analysis.tokens import analyse
from backend.corpus.audience import Audience
from backend.dictionary.editions import current_edition
from backend.reading.examples import MAX_FROM_EXCERPTS, PAGES_SAMPLED, Example, example_from, shortest_first
from backend.search.results import Filters
from backend.search.sentences import Sentence, matching_sentences
from lexicons.dictionary.bundled import Edition
from lexicons.dictionary.meanings import Interpretation

_TOO_LONG_FOR_CHANCE = 15
_CLAUSE = re.compile("[^、，「」『』（）()]+.?")


@dataclass(frozen=True, slots=True)
class Collocation:
    phrase: str
    reading: str
    pattern: PairKind
    count: int
    example: Example


class _Use(NamedTuple):
    pair: Pair
    sentence: Sentence


def collocations_of(word: str, audience: Audience, limit: int = 10, furigana: str = "all") -> list[Collocation]:
    """Ranked by the number of pages that use each, so that one author's habit does not lead."""
    lemma, edition = lemma_of(analyse(word)), current_edition()
    sentences = matching_sentences(word, Filters(audience), pages=PAGES_SAMPLED)
    uses: dict[tuple[str, ...], list[_Use]] = defaultdict(list)
    for sentence, start, clause in _clauses(shortest_first(sentences)):
        for lemmas, pair in _pairs_in(lemma, clause).items():
            uses[lemmas].append(_Use(pair._replace(span=(start + pair.span[0], start + pair.span[1])), sentence))
    ranked = sorted(uses.values(), key=lambda same: (-_page_count(same), -len(same)))
    return [_collocation(same, best, edition, furigana) for same, best in islice(_with_examples(ranked), limit)]


def _clauses(sentences: list[Sentence]) -> Iterator[tuple[Sentence, int, str]]:
    """Those that hold the word, since no pair crosses punctuation. A stock notice on many pages counts once."""
    seen = set()
    for sentence in sentences:
        for clause in _CLAUSE.finditer(sentence.text):
            wording = clause[0] if len(clause[0]) >= _TOO_LONG_FOR_CHANCE else (sentence.text, clause.start())
            if wording not in seen and any(clause.start() <= at < clause.end() for at, _ in sentence.highlights):
                seen.add(wording)
                yield sentence, clause.start(), clause[0]


@lru_cache(maxsize=20_000)
def _pairs_in(lemma: str, clause: str) -> dict[tuple[str, ...], Pair]:
    return {pair.lemmas: pair for pair in pairs_with(lemma, analyse(clause))}


def _with_examples(ranked: list[list[_Use]]) -> Iterator[tuple[list[_Use], _Use]]:
    """A pair is left out if no example is fit to stand alone, or each would quote too much of its page."""
    quoted: Counter[int] = Counter()
    for uses in ranked:
        for use in chain(filter(_is_whole, uses), uses):
            page = use.sentence.page
            has_room = not page.excerpts_only or quoted[page.id] < MAX_FROM_EXCERPTS
            if has_room and page.may_quote(use.sentence.text):
                quoted[page.id] += 1
                yield uses, use
                break


def _is_whole(use: _Use) -> bool:
    return looks_whole(use.sentence.text) and is_whole(analyse(use.sentence.text))


def _page_count(uses: list[_Use]) -> int:
    return len({use.sentence.page.id for use in uses})


def _collocation(uses: list[_Use], best: _Use, edition: Edition, furigana: str) -> Collocation:
    [(phrase, _)] = Counter(use.pair.phrase for use in uses).most_common(1)
    example = example_from(replace(best.sentence, highlights=[best.pair.span]), edition, furigana)
    reading = spoken(phrase, Interpretation(analyse(phrase), edition).ruby, 0, len(phrase))
    return Collocation(phrase, reading, best.pair.pattern, _page_count(uses), example)
