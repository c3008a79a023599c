"""Finds terms in a text: automata propose places, and the words around each decide."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from ahocorasick import Automaton
from numpy.typing import NDArray

from analysis.normalise import Normalised, normalise
from analysis.scripts import has_kanji
from analysis.tokens import Analysis, analyse
from lexicons.sensitive.forms import TermForm, forms_of
from lexicons.sensitive.skeleton import MASK, MASKS, STAND_INS, Skeleton, skeleton
from lexicons.sensitive.styling import Unstretched, unstretched, unstyled
from lexicons.sensitive.terms import ORDINARY, Term
from lexicons.sensitive.verify import Verifier, is_excepted

_MAY_MASK = re.compile(f"[{re.escape(MASKS + ''.join(STAND_INS))}]")
_MIN_STUMP = 3
_MAX_MASKED_LENGTH = 12
"""Longer terms are phrases, which nobody masks, and their keys would grow with the square of their length."""


class Hit(NamedTuple):
    term: Term
    start: int
    end: int


class Matcher:
    def __init__(self, terms: Iterable[Term]) -> None:
        forms = [form for term in dict.fromkeys(terms) for form in forms_of(term)]
        self._keys = [(key, form) for form in forms if not form.is_literal for key in _keys(form)]
        self._literal = _Index((form.spelling, form) for form in forms if form.is_literal)
        self._unmasked = _Index(self._keys)

    @cached_property
    def _masked(self) -> "_Index":
        return _Index((masked, form) for key, form in self._keys if not form.is_reading for masked in _masked_keys(key))

    def find(self, text: str, analysis: Callable[[], Analysis] | None = None) -> list[Hit]:
        """The hits in order, with spans in `text`. `analysis` is called only when there is something to check."""
        return self.scan(text).hits(analysis)

    def nearly_spells(self, word: str) -> bool:
        """Whether a word is a term but for its last letter, as きちが is where Sudachi has cut きちがい wrongly."""
        letters = skeleton(normalise(word).text).text
        return len(letters) >= _MIN_STUMP and any(
            not (form.is_reading or form.conjugates) and (form.term.action or form.term.weight > ORDINARY)
            for form in self._unmasked.one_longer(letters)
        )

    def scan(self, text: str) -> "Scan":
        """The cheap half of `find`."""
        scan = self._scan(text)
        for each in unstretched(scan.normalised.text):
            if (found := self._scan(each.text)).literal or found.loose:
                scan.stretches.append((each, found))
        return scan

    def _scan(self, text: str) -> "Scan":
        normalised = normalise(text)
        normalised = Normalised(unstyled(normalised.text), normalised.origins)
        bare = skeleton(normalised.text)
        searches = [(self._unmasked, bare)]
        if _MAY_MASK.search(normalised.text):
            searches.append((self._masked, skeleton(normalised.text, keep_masks=True)))
        loose = [
            (form, searched.places[first:last])
            for index, searched in searches
            for form, first, last in index.find(searched.text)
        ]
        return Scan(text, normalised, bare, list(self._literal.find(normalised.text)), loose, [])


class Scan(NamedTuple):
    """The places that the automata propose in one text."""

    text: str
    normalised: Normalised
    bare: Skeleton
    literal: list[tuple[TermForm, int, int]]
    loose: list[tuple[TermForm, NDArray[np.intp]]]
    """With the place of each letter."""
    stretches: list[tuple[Unstretched, "Scan"]]

    def suspects(self) -> set[Term]:
        """No other term can have a hit, so two lexicons with the same suspects find the same."""
        own = {form.term for form, _, _ in self.literal} | {form.term for form, _ in self.loose}
        return own.union(*(scan.suspects() for _, scan in self.stretches))

    def hits(self, analysis: Callable[[], Analysis] | None = None) -> list[Hit]:
        verifier = Verifier(self.text, self.normalised, analysis or (lambda: analyse(self.text)))
        ends: dict[tuple[int, Term], int] = {}
        for form, start, end in self._checked(verifier):
            if end and not (form.term.exceptions and is_excepted(form, self.normalised.text, self.bare, start, end)):
                ends[start, form.term] = max(end, ends.get((start, form.term), 0))
        for stretch, scan in self.stretches:
            for hit in scan.hits():
                if span := stretch.stretched_span(hit.start, hit.end):
                    ends.setdefault((span[0], hit.term), span[1])
        hits = [Hit(term, *self.normalised.original_span(start, end)) for (start, term), end in ends.items()]
        # Ties are broken by the terms themselves, so that the order of the lexicon never changes a verdict.
        return sorted(hits, key=lambda hit: (hit.start, -hit.end, hit.term.text, hit.term.category))

    def _checked(self, verifier: Verifier) -> Iterator[tuple[TermForm, int, int | None]]:
        for form, start, end in self.literal:
            yield form, start, verifier.plain(form, start, end)
        for form, places in self.loose:
            start = places.item(0)
            if self.normalised.text.startswith(form.spelling, start) and not form.is_reading:
                yield form, start, verifier.plain(form, start, start + len(form.spelling))
            else:
                yield form, start, verifier.disguised(form, places.tolist())


class _Index:
    def __init__(self, entries: Iterable[tuple[str, TermForm]]) -> None:
        forms = defaultdict(list)
        for key, form in entries:
            forms[key].append(form)
        self._automaton = Automaton()
        for key, sharing in forms.items():
            self._automaton.add_word(key, (len(key), sharing))
        self._automaton.make_automaton()

    def find(self, text: str) -> Iterator[tuple[TermForm, int, int]]:
        if len(self._automaton):  # an empty automaton raises
            for last, (length, forms) in self._automaton.iter(text):
                for form in forms:
                    yield form, last + 1 - length, last + 1

    def one_longer(self, start: str) -> Iterator[TermForm]:
        for _, forms in self._automaton.values(f"{start}?", "?"):
            yield from forms


def _keys(form: TermForm) -> set[str]:
    """ソ for ン and シ for ツ are keys of their own: merging them would confuse too many words."""
    spellings = {form.letters, form.letters.replace("ン", "ソ"), form.letters.replace("ッ", "シ")}
    return {skeleton(spelling).text for spelling in spellings}


def _masked_keys(key: str) -> Iterator[str]:
    """One or two letters hidden, as long as enough is left to recognise."""
    if len(key) > _MAX_MASKED_LENGTH:
        return
    for count in (1, 2):
        for start in range(len(key) - count + 1):
            shown = key[:start] + key[start + count :]
            is_inside = 0 < start < len(key) - count
            if is_inside or (count == 1 and len(shown) + has_kanji(shown) >= 3):
                yield key[:start] + MASK * count + key[start + count :]
