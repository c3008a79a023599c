"""The words that most often go with a word, counted in the pages that hold it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from analysis.collocations import PairKind, lemma_of
from analysis.furigana.alignment import spoken
from analysis.scripts import has_kanji
from analysis.sentences import sentence_around
from analysis.tokens import analyse
from backend.corpus.audience import Audience
from backend.corpus.gate import Outline
from backend.dictionary.editions import current_edition
from backend.reading.examples import MAX_FROM_EXCERPTS, Example, as_examples
from backend.search.find import readings_of, understand
from backend.search.notices import notice_for
from backend.search.outlines import Pages, best_outlines, unpacked
from backend.search.results import Filters
from backend.search.sentences import Sentence
from backend.search.stored_pairs import PAIR, PAIR_KINDS, hash_of
from lexicons.annotation import placed
from lexicons.dictionary.meanings import interpret

_MOST_USES = 1000


@dataclass(frozen=True, slots=True)
class Collocation:
    phrase: str
    reading: str
    pattern: PairKind
    count: int
    example: Example


class _Use(NamedTuple):
    """Some fields of `PAIR`, after its page."""

    source: Outline
    start: int
    length: int
    stem_length: int
    ending: str
    kind: int
    spelling: int
    is_whole: int


def collocations_of(word: str, audience: Audience, limit: int = 10) -> list[Collocation]:
    """Ranked by the number of pages that use each, so that one author's habit does not lead."""
    lemma = lemma_of(analyse(word))
    readings = readings_of(word, understand(word), audience)
    if not readings or (lemma != word and notice_for(lemma, audience)):
        return []
    groups = _uses_by_pair(best_outlines(readings[0], Filters(audience), "pairs"), hash_of(lemma))
    counted = [(len({use.source.id for use in uses}), uses) for uses in groups]
    counted.sort(key=lambda each: (-each[0], -len(each[1])))
    chosen = list(islice(_with_examples(counted, limit, audience), limit))
    examples = as_examples([sentence for _, _, sentence in chosen])
    return [_collocation(count, use, example) for (count, use, _), example in zip(chosen, examples, strict=True)]


def _uses_by_pair(outlines: list[Outline], lemma: int) -> list[list[_Use]]:
    """Those in the shortest sentences first. A stock notice on many pages counts once."""
    pairs, owners = unpacked(outlines, PAIR)
    own = np.flatnonzero((pairs["first"] == lemma) | (pairs["second"] == lemma))
    own = own[np.argsort(pairs["sentence_length"][own], kind="stable")[:_MOST_USES]]
    pairs = pairs[own]
    uses = map(
        _Use, [outlines[owner] for owner in owners[own].tolist()], *(pairs[name].tolist() for name in _Use._fields[1:])
    )
    groups: dict[tuple[int, int, int], dict[int, _Use]] = defaultdict(dict)
    for (*pair, wording), use in zip(pairs[["first", "link", "second", "wording"]].tolist(), uses, strict=True):
        groups[tuple(pair)].setdefault(wording, use)
    return [list(group.values()) for group in groups.values()]


def _with_examples(
    counted: list[tuple[int, list[_Use]]], wanted: int, audience: Audience
) -> Iterator[tuple[int, _Use, Sentence]]:
    """A pair is left out if no example is fit to stand alone, or each would quote too much of its page."""
    pages = Pages(audience)
    quoted: Counter[int] = Counter()
    best = [_best_first(uses) for _, uses in counted[:wanted]]
    for index, (count, uses) in enumerate(counted):
        for use in best[index] if index < wanted else _best_first(uses):
            page = pages.get(use.source, (each[0].source for each in best[index + 1 :]))
            if page and (not page.excerpts_only or quoted[page.id] < MAX_FROM_EXCERPTS):
                start, end = sentence_around(page.text, use.start, use.start + use.length)
                if page.may_quote(page.text[start:end]):
                    quoted[page.id] += 1
                    yield count, use, Sentence(page, start, end, [(use.start - start, use.start - start + use.length)])
                    break


def _best_first(uses: list[_Use]) -> list[_Use]:
    """A whole sentence, with the pair as most people spell it."""
    spellings = [use.spelling for use in uses]
    usual = max(dict.fromkeys(spellings), key=spellings.count)
    return sorted(uses, key=lambda use: (not use.is_whole, use.spelling != usual))


def _collocation(count: int, use: _Use, example: Example) -> Collocation:
    text, [(start, _)] = example.annotated.text, example.found.highlights
    end = start + use.stem_length
    phrase = text[start:end] + use.ending
    ruby = [piece.moved(at) for at, word in placed(example.annotated.words) if at < end for piece in word.ruby]
    reading = spoken(text, ruby, start, end) + use.ending
    if has_kanji(reading) or phrase.endswith("来る"):  # a ruby reaches past the pair, or the stem changes its sound
        reading = spoken(phrase, interpret(phrase, current_edition()).ruby, 0, len(phrase))
    return Collocation(phrase, reading, PAIR_KINDS[use.kind], count, example)
