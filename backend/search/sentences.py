"""Sentences that hold a word or a pattern."""

from dataclasses import dataclass, replace

from analysis.sentences import Span
from backend.corpus.gate import Shown
from backend.search.find import sample
from backend.search.ranking.snippets import merged, sentence_of
from backend.search.results import Filters


@dataclass(frozen=True, slots=True)
class Sentence:
    page: Shown
    start: int
    end: int
    highlights: list[Span]
    """Within the sentence."""
    is_reworded: bool = False

    @property
    def text(self) -> str:
        return self.page.text[self.start : self.end]


def matching_sentences(text: str, filters: Filters, pages: int = 60) -> list[Sentence]:
    """The whole sentences that have all of the query, in the best `pages` pages."""
    query, results = sample(text, replace(filters, with_sentence_banks=True), pages)
    sentences = []
    for result in results:
        is_reworded = any(found.is_reworded for found in result.found)
        marked: dict[Span, dict[int, list[Span]]] = {}
        for clause, found in enumerate(result.found):
            for place in found.places:
                marked.setdefault(sentence_of(result.page.text, place), {}).setdefault(clause, []).extend(place)
        for (start, end), by_clause in marked.items():
            if len(by_clause) == len(query.clauses):
                spans = merged([(a - start, b - start) for spans in by_clause.values() for a, b in spans])
                sentences.append(Sentence(result.page, start, end, spans, is_reworded))
    return sentences
