"""Whole sentences that hold a word or a pattern."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

import numpy as np

from analysis.sentences import Span
from backend.corpus.gate import Shown
from backend.search.find import is_refused, readings_of
from backend.search.full_matches import EASIEST, as_full_match
from backend.search.outlines import Pages, best_outlines, unpacked
from backend.search.query.model import Phrase, Query
from backend.search.ranking.snippets import merged
from backend.search.results import Filters, Result
from backend.search.stored_examples import EXAMPLE, may_hold
from lexicons.difficulty import Assessment, harder_than

_MOST_TRIED = 1000


@dataclass(frozen=True, slots=True)
class Sentence:
    page: Shown
    start: int
    end: int
    highlights: list[Span]
    """Within the sentence."""

    @property
    def text(self) -> str:
        return self.page.text[self.start : self.end]


@dataclass(frozen=True, slots=True)
class Match:
    sentence: Sentence
    assessment: Assessment
    gist: int
    """See `EXAMPLE`."""


def matching_sentences(text: str, query: Query, filters: Filters, level: int | None = None) -> Iterator[Match]:
    """From the best pages, shortest first, and none harder than `level`. Grammar in another wording comes last."""
    for reading, literally in _attempts(readings_of(text, query, filters.audience)):
        is_fruitful, reworded = False, []
        for result, match in _verified(reading, filters, level, literally):
            if not is_fruitful and is_refused(text, reading, [result], filters.audience):
                return
            is_fruitful = True
            if any(found.is_reworded for found in result.found):
                reworded.append(match)
            else:
                yield match
        if is_fruitful:
            yield from reworded
            return


def _attempts(readings: list[Query]) -> Iterator[tuple[Query, bool]]:
    """Each by its terms, and then by its letters if sentences may be cut differently than it is."""
    for reading in readings:
        yield reading, False
        if any(isinstance(clause, Phrase) and clause.literal for clause in reading.clauses):
            yield reading, True


def _verified(query: Query, filters: Filters, level: int | None, literally: bool) -> Iterator[tuple[Result, Match]]:
    # The best pages overall may all be hard ones.
    wanted = [filters, replace(filters, levels=frozenset(range(level, EASIEST + 1)))] if level else [filters]
    found = (outline for each in wanted for outline in best_outlines(query, each, "examples", literals=literally))
    outlines = list({outline.id: outline for outline in found}.values())
    examples, owners = unpacked(outlines, EXAMPLE)
    is_easy = examples["difficulty"] < harder_than(level or 1)
    chosen = np.flatnonzero(is_easy if literally else is_easy & may_hold(examples, query))
    chosen = chosen[np.argsort(examples["length"][chosen], kind="stable")[:_MOST_TRIED]]
    sources = [outlines[owner] for owner in owners[chosen].tolist()]
    pages, results = Pages(filters.audience), {}
    for index, (start, length, difficulty, gist, _) in enumerate(map(np.void.item, examples[chosen])):
        if (page := pages.get(sources[index], islice(sources, index + 1, None))) is None:
            continue
        if page.id not in results:
            results[page.id] = as_full_match(query, page)
        if (result := results[page.id]) and (highlights := _highlights(result, start, start + length)):
            sentence = Sentence(page, start, start + length, highlights)
            yield result, Match(sentence, Assessment.of(round(difficulty, 3)), gist)


def _highlights(result: Result, start: int, end: int) -> list[Span]:
    """Empty unless the sentence has every clause."""
    by_clause = [
        [span for place in found.places if start <= place[0][0] and place[-1][1] <= end for span in place]
        for found in result.found
    ]
    return merged(chain.from_iterable(by_clause), start, end) if all(by_clause) else []
