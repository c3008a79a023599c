"""Finds terms in a text."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ahocorasick import Automaton

from analysis.normalise import fold, normalise
from analysis.tokens import Analysis, analyse
from lexicons.sensitive.terms import Term


class Hit(NamedTuple):
    term: Term
    start: int
    end: int


class Matcher:
    def __init__(self, terms: Iterable[Term]) -> None:
        by_key = defaultdict(list)
        for term in terms:
            by_key[fold(term.text)].append(term)
        self._automaton = Automaton()
        for key, sharing in by_key.items():
            self._automaton.add_word(key, (len(key), sharing))
        self._automaton.make_automaton()

    def find(self, text: str, analysis: Callable[[], Analysis] | None = None) -> list[Hit]:
        """The hits in order, with spans in `text`. `analysis` is called only when there is something to check."""
        normalised = normalise(text)
        found = list(self._automaton.iter(normalised.text)) if len(self._automaton) else []
        if not found:
            return []
        edges = {0, *(analysis() if analysis else analyse(text)).ends}
        hits = [
            Hit(term, *normalised.original_span(last + 1 - length, last + 1))
            for last, (length, terms) in found
            for term in terms
        ]
        return [hit for hit in hits if hit.start in edges and hit.end in edges]
