"""A query as it was understood, and what understanding one needs to know from outside."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from backend.search.query.headwords import Headword
from lexicons.grammar.catalogue import Point
from lexicons.thesaurus.table import Language


class Via(StrEnum):
    """How a form follows from what was typed."""

    TYPED = "typed"
    READING = "reading"
    ROMAJI = "romaji"
    CHINESE = "chinese"
    ENGLISH = "english"


@dataclass(frozen=True, slots=True)
class Form:
    """One run of terms that a page may have."""

    terms: tuple[str, ...]
    written: str
    via: Via = Via.TYPED
    weight: float = 1.0
    needle: str = field(init=False, compare=False)
    """As it would stand in a page's stored terms."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "needle", f" {' '.join(self.terms)} ")

    def is_in(self, stored: str) -> bool:
        """A term is ruled out several times sooner without its spaces, of which stored terms have so many."""
        return self.terms[0] in stored and self.needle in stored


Forms = tuple[Form, ...]


@dataclass(frozen=True, slots=True)
class Phrase:
    """Typed without a space. A page holds it if it has one of the forms, or the literal as whole terms."""

    typed: str
    forms: Forms
    literal: str = ""
    """Set where a sentence may be cut differently from the query."""
    words: tuple[Forms, ...] = ()
    """Its content words, of which a partial match has some."""
    is_one_word: bool = False
    spellings: tuple[str, ...] = ()
    """How one word begins where a page spells it as typed. Such pages come first."""
    wording: str = ""
    """All of it, function words too, as stored terms: what the reranker compares passages with."""


@dataclass(frozen=True, slots=True)
class Pattern:
    """Parts in order within one sentence, with anything between them. For what the catalogue lacks: 雨〜降る."""

    typed: str
    parts: tuple[Forms, ...]


@dataclass(frozen=True, slots=True)
class Quote:
    """Text as written, wherever it starts and ends. Only width and case are ignored."""

    typed: str
    literal: str


@dataclass(frozen=True, slots=True)
class Grammar:
    """Any of some points of the catalogue, which were found when the page was analysed."""

    typed: str
    points: tuple[Point, ...]
    wording: tuple[str, ...] = ()
    """The pieces of the form as it was typed. Uses that are worded so come first: に伴う before に伴って."""
    mention: Phrase | None = None
    """A page also counts if it has this, as a lesson has 受身形."""


Clause = Phrase | Pattern | Quote | Grammar


@dataclass(frozen=True)
class Query:
    clauses: tuple[Clause, ...] = ()
    excluded: tuple[Clause, ...] = ()
    sites: tuple[str, ...] = ()
    excluded_sites: tuple[str, ...] = ()
    lemmas: tuple[str, ...] = ()
    """Its content words, for placing it in a latent space."""
    points: tuple[Point, ...] = ()
    """The grammar to explain above the results."""
    language: Language = Language.JAPANESE
    """What it was read as. In another language, each clause is one word, with its translations as forms."""
    wants_easy: bool = False
    """Whether it asks for something easy to read."""
    other: "Query | None" = None
    """The same text read as another language, which is less likely."""

    @property
    def is_translated(self) -> bool:
        return self.language != Language.JAPANESE

    @property
    def is_empty(self) -> bool:
        return not (self.clauses or self.excluded or self.sites or self.excluded_sites or self.wants_easy)

    @cached_property
    def phrases(self) -> tuple[Phrase, ...]:
        """All the clauses; or none, if a quote or a pattern shows that the learner wants just what they typed."""
        phrases = tuple(clause for clause in self.clauses if isinstance(clause, Phrase))
        return phrases if len(phrases) == len(self.clauses) else ()

    @cached_property
    def partial_words(self) -> tuple[Forms, ...]:
        """The words of which some make a partial match. A one-word query has none."""
        phrases = self.phrases
        if len(phrases) == 1 and phrases[0].is_one_word:
            return ()
        return tuple(dict.fromkeys(word for phrase in phrases for word in phrase.words))


class CorpusWord(NamedTuple):
    word: Headword
    pages: float


@dataclass(frozen=True, slots=True)
class Vocabularies:
    sounding_like: Callable[[Iterable[str]], Mapping[str, list[CorpusWord]]]
    """The corpus's words under each of some `short_sound`s, commonest first."""
    japanese_for: Callable[[str], list[str]]
    """What the dictionary has for an English word or set phrase, best first."""
