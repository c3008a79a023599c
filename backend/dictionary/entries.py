"""Dictionary entries in one shape, from JMdict where it has been imported and from the JLPT lists otherwise."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum

from analysis.normalise import fold
from analysis.scripts import is_kana, to_hiragana
from backend.dictionary.models import Entry, Key
from lexicons.jlpt.levels import entries_read, entries_spelled
from lexicons.jlpt.vocabulary import ListedWord
from lexicons.jmdict import UNCOMMON, Sense


class Source(StrEnum):
    JLPT = "jlpt"
    JMDICT = "jmdict"


@dataclass(frozen=True, slots=True)
class Definition:
    headword: str
    reading: str
    spellings: frozenset[str]
    """Every way to write it with kanji, folded."""
    level: int | None
    rank: int
    senses: list[Sense]
    source: Source

    @property
    def common(self) -> bool:
        return self.rank < UNCOMMON


def definitions_of(forms: Collection[str]) -> dict[str, list[Definition]]:
    """For each folded spelling or reading, one definition for every way that an entry reads it."""
    found: dict[str, list[Definition]] = defaultdict(list)
    for key in Key.objects.filter(text__in=forms, is_gloss=False).select_related("entry").order_by("rank", "entry"):
        found[key.text].extend(_from_jmdict(key.entry, key.text))
    for form in forms:
        for word in dict.fromkeys([*entries_spelled(form), *entries_read(form)]):
            if word.glosses and not any(_covers(definition, word) for definition in found[form]):
                sense = Sense(glosses=list(word.glosses), pos=[], notes=[], only=[])
                spellings = frozenset({word.spelling} if is_kana(form) else {word.spelling, form})
                found[form].append(
                    Definition(word.spelling, word.reading, spellings, word.level, 0, [sense], Source.JLPT)
                )
    return found


def _from_jmdict(entry: Entry, form: str) -> Iterable[Definition]:
    spellings = frozenset(map(fold, entry.spellings))
    spelling = next((each for each in entry.spellings if fold(each) == form), None)
    for position, (reading, limited_to) in enumerate(entry.readings):
        if not (spelling in (limited_to or entry.spellings) if spelling else fold(reading) == form):
            continue
        headword = spelling or next(iter(limited_to or entry.spellings), reading)
        senses = [sense for sense in entry.senses if not sense["only"] or {headword, reading} & set(sense["only"])]
        if not senses:
            continue
        if not spelling and any("kana alone" in note for note in senses[0]["notes"]):
            headword = reading
        listed = [word for each in {*spellings, fold(headword)} for word in entries_spelled(each)]
        level = max((word.level for word in listed if word.reading == reading), default=None)
        rank = entry.rank if level or not position else UNCOMMON
        yield Definition(headword, reading, spellings, level, rank, senses, Source.JMDICT)


def _covers(definition: Definition, word: ListedWord) -> bool:
    same_reading = to_hiragana(definition.reading) == to_hiragana(word.reading)
    return same_reading and (is_kana(word.spelling) or word.spelling in definition.spellings)
