"""A text as the dictionary reads it: its words, their readings, and what is meant at each place."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np

from analysis.furigana.alignment import Ruby, ruby_in, spoken
from analysis.furigana.annotate import in_original
from analysis.normalise import normal_form
from analysis.scripts import has_kanji, to_hiragana
from analysis.tokens import Analysis, analyse, look_up
from lexicons.dictionary.bundled import Edition, words_written
from lexicons.dictionary.candidates import Candidate, Placed, ruby_of
from lexicons.dictionary.entries import UNCOMMON, Entry, Sense
from lexicons.dictionary.lattice import Lattice
from lexicons.dictionary.names import derived_entry, derived_remark, with_names
from lexicons.dictionary.ranking import Ranking, rank
from lexicons.dictionary.readings import with_readings
from lexicons.dictionary.senses import likeliest_senses, possible_senses
from lexicons.dictionary.surroundings import Surroundings
from lexicons.dictionary.usage import frequency

_MOST_RIVALS = 4
_FAR_BEHIND = 9.0
"""In the ranking's log odds. Another entry for the same word is offered unless it is this much less likely."""
_JOIN_BEHIND = 2.5
"""The same for a longer word, which is more often there by chance: ない and よう are not 内容."""


@dataclass(frozen=True, slots=True)
class Meaning:
    """An entry as one place in a text uses it."""

    entry: Entry
    headword: str
    """In the text's own kanji if it has any, and otherwise as people usually write it."""
    reading: str
    senses: list[Sense]
    """The likeliest first."""
    start: int
    end: int

    @classmethod
    def of(cls, entry: Entry, sense: Sense | None = None) -> "Meaning":
        """Out of any text."""
        senses = sorted(entry.senses, key=lambda each: each != sense)
        return cls(entry, entry.usual_spelling(), to_hiragana(entry.readings[0].text), senses, 0, 0)


class Usage(NamedTuple):
    """What makes a `Meaning` of an entry, in plain values that can be stored."""

    headword: str
    reading: str
    senses: Sequence[int] | str
    """Their positions in the entry, the likeliest first. Without an entry, the remark of `derived_entry`."""

    @classmethod
    def of(cls, candidate: Candidate, sense: int, text: str) -> "Usage | None":
        """`text` is as it was written. None for punctuation, and for a word that no dictionary has."""
        span, entry = candidate.span, candidate.entry
        if entry is None:
            remark = derived_remark(span)
            return cls(text, spoken(span.text, candidate.ruby, 0, candidate.length), remark) if remark else None
        form, reading = candidate.form, candidate.reading
        is_as_written = span.via in ("surface", "base", "other") and form in entry.spellings and not form.is_search_only
        headword = form.text if is_as_written else entry.usual_spelling(reading, entry.senses[sense])
        return cls(headword, reading, (sense, *(other for other in possible_senses(candidate) if other != sense)))

    def meaning(self, entry: Entry | None, start: int = 0, end: int = 0) -> Meaning:
        if isinstance(self.senses, str):
            entry = derived_entry(self.headword, self.reading, self.senses)
            return Meaning(entry, self.headword, self.reading, list(entry.senses), start, end)
        if entry is None:
            raise LookupError(self.headword)
        return Meaning(entry, self.headword, self.reading, [entry.senses[at] for at in self.senses], start, end)


def interpret(text: str, edition: Edition) -> "Interpretation":
    return interpret_all([text], edition)[0]


def interpret_all(texts: Sequence[str], edition: Edition) -> list["Interpretation"]:
    """Each by itself, but far sooner than one by one. A stage at a time keeps its tables in the processor's cache."""
    analyses = list(map(analyse, texts))
    lattices = [Lattice(analysis.words) for analysis in analyses]
    around = Surroundings(lattices)
    rankings = rank(lattices, around, edition)
    paths = [with_names(each.text, ranking.best_path()) for each, ranking in zip(lattices, rankings, strict=True)]
    paths = [with_readings(each.text, path) for each, path in zip(lattices, paths, strict=True)]
    firsts = around.starts[:-1].tolist()
    starts = np.array([first + start for first, path in zip(firsts, paths, strict=True) for start, _ in path], np.intp)
    senses = iter(likeliest_senses([candidate for path in paths for _, candidate in path], starts, around))
    return [
        Interpretation(analysis, path, list(islice(senses, len(path))), ranking, around, first)
        for analysis, path, ranking, first in zip(analyses, paths, rankings, firsts, strict=True)
    ]


@dataclass
class Interpretation:
    """`path` counts in the folded text. Whatever else it gives counts in the original."""

    analysis: Analysis
    path: list[Placed]
    """The words of the text."""
    senses: list[int]
    """For each of them, the position in its entry of the likeliest."""
    _ranking: Ranking
    _around: Surroundings
    _first: int
    """Where the text starts among those of `_around`."""

    @cached_property
    def ruby(self) -> list[Ruby]:
        """Hiragana over every kanji and spoken number that can be read, in order, okurigana left out."""
        return in_original(self.analysis.normalised, self._folded_ruby)

    def word_at(self, offset: int) -> Placed | None:
        at = self._folded(offset)
        return next((each for each in self.path if _covers(each, at)), None)

    def meanings_at(self, offset: int) -> list[Meaning]:
        """The word there; then its piece there, what else it might be, and its other pieces."""
        if (chosen := self.word_at(offset)) is None:
            return []
        at, pieces = self._folded(offset), self._pieces(chosen)
        tapped = [each for each in pieces if _covers(each, at)]
        others = [*tapped, *self._partner(chosen), *islice(self._rivals(chosen, at), _MOST_RIVALS), *pieces]
        # Each is read as the chosen words are.
        words = [
            (start, replace(each, ruby=ruby_in(self._folded_ruby, start, start + each.length)))
            for start, each in others
        ]
        starts = np.array([self._first + start for start, _ in words], np.intp)
        senses = likeliest_senses([each for _, each in words], starts, self._around)
        unique: dict[object, Meaning] = {}
        for meaning in self._meanings([chosen, *words], [self.senses[self.path.index(chosen)], *senses]):
            unique.setdefault(meaning.entry.id or meaning.headword, meaning)
        return list(unique.values())

    def meaning_of(self, spelling: str, entry: int | None = None) -> Meaning | None:
        """Of a word of the text that is named by its entry, or else by a dictionary form or an index key."""
        starts = [self.analysis.normalised.origins[start] for start, _ in self.path]
        chosen = list(self._meanings(self.path, self.senses))
        if entry:
            offered = (each for offset in range(len(self.analysis.text)) for each in self.meanings_at(offset))
            return next((each for each in chain(chosen, offered) if each.entry.id == entry), None)
        form = normal_form(spelling)
        for meaning in chosen:
            if form in meaning.entry.forms:
                return meaning
        for word, start, _ in self.analysis.tokens():
            if spelling in (word.lemma, word.base) and (offered_here := self.meanings_at(start)):
                alike = [each for each in offered_here if not each.entry.forms.keys().isdisjoint({form, word.base})]
                if alike or start in starts:
                    return (alike or offered_here)[0]
        return None

    def _meanings(self, words: list[Placed], senses: list[int]) -> Iterator[Meaning]:
        for (offset, candidate), sense in zip(words, senses, strict=True):
            start, end = self.analysis.normalised.original_span(offset, offset + candidate.length)
            if usage := Usage.of(candidate, sense, self.analysis.text[start:end]):
                yield usage.meaning(candidate.entry, start, end)

    def _partner(self, chosen: Placed) -> list[Placed]:
        """The counter of a number, or the number of a counter."""
        pairs = [pair for pair in pairwise(self.path) if chosen in pair and is_quantity(pair[0][1], pair[1][1])]
        return [each for pair in pairs for each in pair if each != chosen]

    def _pieces(self, chosen: Placed) -> list[Placed]:
        """The words that an idiom or a compound is made of, less its particles."""
        start, whole = chosen
        words = whole.span.words
        if len(words) < 2 and not (words and words[0].parts):
            return []
        pieces = self._ranking.pieces(start, start + whole.length)
        own = [(at, each) for at, each in pieces if each.span.words and not each.span.is_loose]
        return [(at, each) for at, each in own if each.span.words[0].pos[0] not in ("助詞", "助動詞")]

    def _rivals(self, chosen: Placed, at: int) -> Iterator[Placed]:
        first, own = chosen
        is_undefined = own.entry is None and not derived_remark(own.span)
        for (start, rival), behind in self._ranking.rivals(at):
            if (start, rival.length) != (first, own.length):
                if rival.entry and behind < _JOIN_BEHIND:
                    yield start, rival
            elif rival.entry != own.entry and (behind < _FAR_BEHIND or is_undefined):
                yield start, rival

    def _folded(self, offset: int) -> int:
        origins = self.analysis.normalised.origins
        return bisect_left(origins, origins[bisect_left(origins, offset + 1) - 1])

    @cached_property
    def _folded_ruby(self) -> tuple[Ruby, ...]:
        return ruby_of([candidate for _, candidate in self.path])


def _covers(word: Placed, offset: int) -> bool:
    return word[0] <= offset < word[0] + word[1].length


def is_quantity(number: Candidate, counter: Candidate) -> bool:
    """Whether two words in a row are a number and what it counts in: 五本, 3時間, 100メートル."""
    if not (number.is_number and counter.entry):
        return False
    return counter.entry.is_counter or any(word.pos[2].startswith("助数詞") for word in counter.span.words[:1])


@lru_cache(maxsize=20_000)
def usual_spelling(lemma: str) -> str:
    """For showing an index key: Sudachi files とても under 迚も, and おにぎり under 御握り."""
    sounds = {word.reading for word in look_up(lemma) if word.lemma == lemma and word.pos[1] != "固有名詞"}
    spellings = [lemma, *(prefix + lemma[1:] for prefix in "おご" if lemma.startswith("御"))]
    found = [
        (entry, form, reading)
        for spelling in filter(has_kanji, spellings)
        for entry in words_written(spelling)
        if (form := entry.forms.get(spelling))
        for reading in sounds.intersection(entry.readings_of(form))
    ]
    if not found:
        return lemma
    entry, form, reading = max(found, key=lambda each: (each[0].is_common, frequency(each[0]), each[2]))
    usual = entry.usual_spelling(reading)
    is_written_so = has_kanji(usual) and form.rank < UNCOMMON and not lemma.startswith("御")
    return lemma if is_written_so else usual


def meaning_in(spelling: str, sentence: str, edition: Edition, entry: int | None = None) -> Meaning | None:
    """Of a word that a learner names: in its sentence if it is there, which tells 方 (ほう) from 方 (かた)."""
    if met := interpret(sentence, edition).meaning_of(spelling, entry) if sentence else None:
        return met
    if entry:
        found = edition.entry(entry)
        return Meaning.of(found) if found and normal_form(spelling) in found.forms else None
    text = usual_spelling(spelling)
    alone = interpret(text, edition).meanings_at(0)
    return next((each for each in alone if each.end - each.start == len(text)), None)
