"""A dictionary entry, whichever edition it comes from. Tags are in JMdict's own words."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, cached_property
from typing import NamedTuple

from analysis.normalise import normal_form
from analysis.scripts import to_hiragana
from analysis.words import WordClass

UNCOMMON = 60
"""The rank of a word that no list of common words has. The commonest have 1."""

_COMMON = {"news1", "ichi1", "spec1", "spec2", "gai1"}
# An XML parser expands each tag, such as &vulg;, to its description. Some converters leave the bare name.
_ADULT_TAG = re.compile(r"vulgar|X-rated|derogatory|pornograph|^(?:vulg|X|derog)$")
# JMdict tags rude words, but leaves many plainly sexual senses of everyday words untagged.
_ADULT_GLOSS = re.compile(
    r"\b(?:sexual(?:ly)? (?:intercourse|arous|excit|climax|stimul|relations|act\b|position|service|favou?r|pleasure)"
    r"|(?:have|having|oral|anal|group|casual|paid|during|for) sex\b|sex (?:act|toy|service|industry|position|work)"
    r"|make love|orgasm|masturbat|fellatio|cunnilingus|ejaculat|porn|dildo|cum\b|erection \(|of sex\b|get high)"
)
_SWEARING = re.compile(r"fuck|shit\b|shitty|asshole|arsehole|\bpiss|\bbitch")
_OUT_OF_USE = re.compile(r"archai|obsolete|obscure|^rare|^(?:arch|obs|obsc)$")
_IRREGULAR = re.compile(r"irregular|out-dated|rarely[- ]used|search-only|^(?:[iors][Kk]|io)$")
_SEARCH_ONLY = re.compile(r"search-only|^s[Kk]$")
_CONJUGATING = {WordClass.VERB, WordClass.ADJECTIVE, WordClass.AUXILIARY}
_GRAMMATICAL = {WordClass.PARTICLE, WordClass.AUXILIARY, WordClass.CONJUNCTION, WordClass.SUFFIX}
_CLASSES = [
    (re.compile(pattern), word_class)
    for pattern, word_class in [
        ("^expression", None),
        ("^auxiliary|^copula", WordClass.AUXILIARY),
        ("^adjective|' adjective \\(archaic", WordClass.ADJECTIVE),
        ("^adjectival nouns|'taru'|na-adjective", WordClass.NA_ADJECTIVE),
        ("^adverb", WordClass.ADVERB),
        ("^pre-noun|prenominally", WordClass.DETERMINER),
        ("suffix|^counter", WordClass.SUFFIX),
        ("prefix", WordClass.PREFIX),
        ("^noun", WordClass.NOUN),
        ("verb", WordClass.VERB),
        ("^pronoun", WordClass.PRONOUN),
        ("^particle", WordClass.PARTICLE),
        ("^conjunction", WordClass.CONJUNCTION),
        ("^interjection", WordClass.INTERJECTION),
        ("^numeric", WordClass.NUMBER),
        ("^name", WordClass.NAME),
    ]
]


class UnreadableDictionaryError(Exception):
    pass


class Source(StrEnum):
    JMDICT = "jmdict"
    JMNEDICT = "jmnedict"
    DERIVED = "derived"
    """Worked out from the text: a number's value, or that a word is a name."""
    IMPORTED = "imported"


class Form(NamedTuple):
    """A spelling or a reading."""

    text: str
    tags: tuple[str, ...] = ()
    """Remarks, and the lists of common words that have it: "ichi1", "nf12"."""
    only: tuple[str, ...] = ()
    """The spellings that a reading is limited to, if any."""

    @property
    def rank(self) -> int:
        return rank_of(self.tags)

    @property
    def is_irregular(self) -> bool:
        return any(map(_IRREGULAR.search, self.tags))

    @property
    def is_search_only(self) -> bool:
        """A common mistake, listed so that it can be found. It must not be shown."""
        return any(map(_SEARCH_ONLY.search, self.tags))


@dataclass(frozen=True)
class Sense:
    number: int
    """In the bundled edition, to which Chinese glosses and learnt weights refer. 0 for a sense that it lacks."""
    glosses: tuple[str, ...]
    pos: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    """The spellings and readings that it is limited to, if any."""

    @cached_property
    def classes(self) -> tuple[WordClass, ...]:
        """None for an expression that does not conjugate."""
        return tuple(dict.fromkeys(filter(None, map(_class_of, self.pos))))

    @property
    def is_name(self) -> bool:
        """A name's notes say what it is a name of."""
        return self.pos == ("name",)

    @property
    def is_auxiliary(self) -> bool:
        """Whether it follows the te-form of another verb: the しまう of 食べてしまう."""
        return any("-te form" in note for note in self.notes)

    @cached_property
    def usually_kana(self) -> bool:
        return any("usually written using kana" in note or note == "uk" for note in self.notes)

    @cached_property
    def is_out_of_use(self) -> bool:
        return any(map(_OUT_OF_USE.search, self.notes))

    @cached_property
    def is_adult(self) -> bool:
        return (
            any(map(_ADULT_TAG.search, self.notes)) or any(map(_ADULT_GLOSS.search, self.glosses)) or self._only_swears
        )

    @property
    def polite_glosses(self) -> tuple[str, ...]:
        return tuple(gloss for gloss in self.glosses if not _SWEARING.search(gloss))

    @property
    def _only_swears(self) -> bool:
        return bool(self.glosses) and not self.polite_glosses


@dataclass(frozen=True)
class Entry:
    id: int | None
    """EDRDG's sequence number, which stays the same from edition to edition."""
    spellings: tuple[Form, ...]
    """With kanji, the usual one first."""
    readings: tuple[Form, ...]
    senses: tuple[Sense, ...]
    source: Source = Source.JMDICT

    def __hash__(self) -> int:
        return hash(self.id)  # much cheaper than all the fields, and entries are keys of many caches

    @cached_property
    def rank(self) -> int:
        return min(form.rank for form in self.spellings + self.readings)

    @cached_property
    def is_common(self) -> bool:
        return self.rank < UNCOMMON

    @cached_property
    def classes(self) -> frozenset[WordClass]:
        return frozenset(word_class for sense in self.senses for word_class in sense.classes)

    @cached_property
    def conjugates(self) -> bool:
        """Expressions such as かもしれない do, though JMdict does not always say so."""
        return not self.classes.isdisjoint(_CONJUGATING) or not self.senses[0].classes

    @cached_property
    def is_counter(self) -> bool:
        return any("counter" in sense.pos for sense in self.senses)

    @cached_property
    def is_grammar(self) -> bool:
        return not self.classes.isdisjoint(_GRAMMATICAL) or not self.senses[0].classes

    @cached_property
    def forms(self) -> dict[str, Form]:
        """Each spelling and reading, under the text that `normal_form` makes of it."""
        return {normal_form(form.text): form for form in reversed(self.spellings + self.readings)}

    def is_adult(self, sense: Sense) -> bool:
        """A child meets common words such as やつ in any story, and is better told that they can be rude."""
        mild = replace(sense, notes=tuple(note for note in sense.notes if not note.startswith("derog")))
        return sense.is_adult and (not self.is_common or mild.is_adult)

    def readings_of(self, form: Form) -> list[str]:
        """In hiragana, the usual one first."""
        if form in self.readings:
            return [to_hiragana(form.text)]
        allowed = [each for each in self.readings if not each.only or form.text in each.only]
        return [to_hiragana(each.text) for each in allowed or self.readings]

    def usual_spelling(self, reading: str = "", sense: Sense | None = None) -> str:
        """As people write it when it is read so and means that: とても, not 迚も."""
        sense = sense or self.senses[0]
        alike = [each for each in self.readings if to_hiragana(each.text) == reading and not each.is_search_only]
        kana = min(alike or self.readings[:1], key=lambda each: each.rank == UNCOMMON)
        spellings = [
            each for each in self.spellings if not each.is_irregular and (not kana.only or each.text in kana.only)
        ]
        spellings = [each for each in spellings if each.text in sense.only] or spellings
        spellings = [each for each in spellings if not each.text.isdecimal()] or spellings  # 三十, not ３０
        only_kana_is_common = spellings and spellings[0].rank == UNCOMMON and kana.rank < UNCOMMON
        return kana.text if not spellings or sense.usually_kana or only_kana_is_common else spellings[0].text


@cache
def rank_of(tags: Collection[str]) -> int:
    """nf01 to nf48 are bands of 500 words by frequency in newspapers."""
    if _COMMON.isdisjoint(tags):
        return UNCOMMON
    bands = [int(tag[2:]) for tag in tags if re.fullmatch("nf[0-4][0-9]", tag)]
    return min(bands, default=20 if "ichi1" in tags else 40)


@cache
def _class_of(pos: str) -> WordClass | None:
    return next((word_class for pattern, word_class in _CLASSES if pattern.search(pos)), None)
