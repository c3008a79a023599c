"""A text as the dictionary reads it: its words, their readings, and what is meant at each place."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, islice, pairwise

from analysis.furigana.alignment import Ruby, spoken
from analysis.furigana.annotate import in_original
from analysis.furigana.numerals import is_numeral
from analysis.normalise import normal_form
from analysis.scripts import has_kanji, to_hiragana
from analysis.tokens import Analysis, analyse, look_up
from lexicons.dictionary.bundled import Edition, words_written
from lexicons.dictionary.candidates import Candidate, Lattice
from lexicons.dictionary.entries import UNCOMMON, Entry, Sense
from lexicons.dictionary.features import written_form
from lexicons.dictionary.names import derived_entry, with_names
from lexicons.dictionary.ranking import Ranking
from lexicons.dictionary.readings import revised_ruby, within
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


class Interpretation:
    """`path` counts in the folded text. Whatever else it gives counts in the original."""

    def __init__(self, analysis: Analysis, edition: Edition) -> None:
        self.analysis = analysis
        self._lattice = Lattice.of(analysis)
        self._ranking = Ranking(self._lattice, edition)

    @cached_property
    def path(self) -> list[Candidate]:
        """The words of the text. A text that is itself in the dictionary was typed as one word."""
        path, whole = self._ranking.best_path(), self._ranking.as_one_word()
        return list(with_names(self._lattice, [whole] if len(path) > 1 and whole else path))

    @cached_property
    def ruby(self) -> list[Ruby]:
        """Hiragana over every kanji and spoken number that can be read, in order, okurigana left out."""
        return in_original(self.analysis, self._folded_ruby)

    def meaning(self, candidate: Candidate) -> Meaning | None:
        """None for punctuation, and for a word that no dictionary has."""
        span, entry = candidate
        start, end = self.analysis.normalised.original_span(span.start, span.end)
        if entry is None:
            said = spoken(self._lattice.text, within(self._folded_ruby, span), span.start, span.end)
            entry = derived_entry(span, said)
            return (
                Meaning(entry, self.analysis.text[start:end], said, list(entry.senses), start, end) if entry else None
            )
        form, reading = written_form(entry, span), self.reading(candidate)
        senses = self._ranking.senses(candidate, reading)
        is_as_written = span.via in ("surface", "base", "other") and form in entry.spellings and not form.is_search_only
        headword = form.text if is_as_written else entry.usual_spelling(reading, senses[0])
        return Meaning(entry, headword, reading, senses, start, end)

    def meanings_at(self, offset: int) -> list[Meaning]:
        """The word there; then its piece there, what else it might be, and its other pieces."""
        origins = self.analysis.normalised.origins
        at = bisect_left(origins, origins[bisect_left(origins, offset + 1) - 1])
        chosen = next((each for each in self.path if each.span.start <= at < each.span.end), None)
        if chosen is None:
            return []
        pieces = self._pieces(chosen)
        tapped = [each for each in pieces if each.span.start <= at < each.span.end]
        candidates = [chosen, *tapped, *self._partner(chosen), *islice(self._rivals(chosen, at), _MOST_RIVALS), *pieces]
        meanings = filter(None, map(self.meaning, candidates))
        unique: dict[object, Meaning] = {}
        for meaning in meanings:
            unique.setdefault(meaning.entry.id or meaning.headword, meaning)
        return list(unique.values())

    def meaning_of(self, spelling: str, entry: int | None = None) -> Meaning | None:
        """Of a word of the text that is named by its entry, or else by a dictionary form or an index key."""
        starts = [self.analysis.normalised.origins[each.span.start] for each in self.path]
        chosen = list(filter(None, map(self.meaning, self.path)))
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

    def _partner(self, chosen: Candidate) -> list[Candidate]:
        """The counter of a number, or the number of a counter."""
        pairs = [pair for pair in pairwise(self.path) if chosen in pair and is_quantity(*pair)]
        return [each for pair in pairs for each in pair if each != chosen]

    def _pieces(self, whole: Candidate) -> list[Candidate]:
        """The words that an idiom or a compound is made of, less its particles."""
        words = whole.span.words
        if len(words) < 2 and not (words and words[0].parts):
            return []
        pieces = self._ranking.best_path(whole.span.start, whole.span.end)
        own = [each for each in pieces if each.span.words and not each.span.is_loose]
        return [each for each in own if each.span.words[0].pos[0] not in ("助詞", "助動詞")]

    def _rivals(self, chosen: Candidate, at: int) -> Iterator[Candidate]:
        for rival, behind in self._ranking.rivals(at):
            is_same_span = rival.span[:2] == chosen.span[:2]
            is_name = rival.entry is None and is_same_span
            if rival != chosen and (rival.entry or is_name):
                stands_in = is_same_span and not self.meaning(chosen)
                if behind < (_FAR_BEHIND if is_same_span else _JOIN_BEHIND) or stands_in:
                    yield rival

    def reading(self, candidate: Candidate) -> str:
        """Of the dictionary form: as the text is read if the entry allows that, or else the entry's usual one."""
        span, entry = candidate
        assert entry is not None
        readings, said = entry.readings_of(written_form(entry, span)), self._lattice.reading(span, self._folded_ruby)
        return said if said in readings else readings[0]

    @cached_property
    def _folded_ruby(self) -> list[Ruby]:
        return list(revised_ruby(self._lattice, self.path))


def is_quantity(number: Candidate, counter: Candidate) -> bool:
    """Whether two words in a row are a number and what it counts in: 五本, 3時間, 100メートル."""
    if not (number.span.words and all(map(is_numeral, number.span.words)) and counter.entry):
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
    if met := Interpretation(analyse(sentence), edition).meaning_of(spelling, entry) if sentence else None:
        return met
    if entry:
        found = edition.entry(entry)
        return Meaning.of(found) if found and normal_form(spelling) in found.forms else None
    text = usual_spelling(spelling)
    alone = Interpretation(analyse(text), edition).meanings_at(0)
    return next((each for each in alone if each.end - each.start == len(text)), None)
