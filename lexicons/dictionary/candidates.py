"""What a run of words may be: each span of it that the dictionary has, with each entry that it could be.

Nothing here knows where in a text it stands, so all of it is worked out once for a word, and shared between texts.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from analysis.furigana.alignment import Ruby, spoken
from analysis.furigana.numerals import is_numeral
from analysis.inflection import changed_ending, conjugates
from analysis.scripts import has_kanji, is_kana, to_hiragana, to_katakana
from analysis.tokens import look_up
from analysis.words import Word, per_word
from lexicons.dictionary.bundled import Edition
from lexicons.dictionary.entries import Entry, Form

RUNS_CACHED = 50_000

_SURE_LENGTH = 4
_ATTRIBUTIVE_COPULA = ("助動詞-ダ", "連体形-一般")
"""The な of 静かな部屋, which is not the "don't" of 行くな."""
_LETTERS = re.compile(r"\w|^[%&]$")
_MERE_COUNT = re.compile(r"(?:one|two|three|four|five|six|seven|eight|nine|ten|\d+) ")

Words = tuple[Word, ...]


class Span(NamedTuple):
    """A stretch of folded text, taken as one form of a word."""

    stem: str
    """Its text without the endings."""
    form: str
    """What the dictionary is asked for."""
    via: str
    """How the form was got: "surface", "base", "other" (base), "lemma", "mended" or "script"."""
    words: Words
    """Sudachi's, without the endings. None where it knows no such word."""
    endings: Words = ()
    is_loose: bool = False
    """Whether it was found without regard to Sudachi's cuts."""

    @property
    def text(self) -> str:
        return self.stem + written(self.endings) if self.endings else self.stem


@dataclass(slots=True, eq=False)
class Candidate:
    """They hash by identity, so a function of one is cheap to cache."""

    span: Span
    entry: Entry | None
    """None stands for a name, a number, punctuation, or a word that JMdict lacks."""
    ruby: tuple[Ruby, ...]
    """What starts in it, counted from its start."""
    length: int = field(init=False)
    has_kanji: bool = field(init=False)
    """In its stem."""
    is_number: bool = field(init=False)

    def __post_init__(self) -> None:
        self.length = len(self.span.text)
        self.has_kanji = has_kanji(self.span.stem)
        self.is_number = bool(self.span.words) and all(map(is_numeral, self.span.words))

    @property
    def said(self) -> str:
        """Its dictionary form, as far as the text shows how that is read: およぐ for 泳いだ."""
        span = self.span
        stem = spoken(span.stem, self.ruby, 0, len(span.stem))
        if span.via == "surface" or not span.words or (last := span.words[-1]).base == last.surface:
            return stem
        if last.pos[4] == "カ行変格" and has_kanji(last.base):
            return stem.removesuffix(last.reading) + "くる"
        dropped, added = map(to_hiragana, changed_ending(last))
        return stem.removesuffix(dropped) + added

    @property
    def entry_id(self) -> int | None:
        return self.entry.id if self.entry else None

    @property
    def form(self) -> Form:
        """The entry's spelling or reading that it stands for."""
        assert self.entry is not None
        return self.entry.forms.get(self.span.form) or self.entry.readings[0]

    @property
    def reading(self) -> str:
        """Of the dictionary form: as the text is read if the entry allows that, or else the entry's usual one."""
        readings = self.entry.readings_of(self.form) if self.entry else [self.said]
        return said if len(readings) > 1 and (said := self.said) in readings else readings[0]


Placed = tuple[int, Candidate]
"""With the offset in the folded text at which it starts."""


@dataclass(frozen=True, slots=True, eq=False)
class Options:
    """The spans that start with one run of words."""

    matches: Sequence[tuple[Span, Entry | None]]
    next_letters: frozenset[str] = frozenset()
    """With which a longer word may go on after the run."""

    def candidates(self, ruby: tuple[Ruby, ...]) -> list[Candidate]:
        """`ruby` counts from the start of the run."""
        return [
            Candidate(span, entry, tuple([piece for piece in ruby if piece.start < len(span.text)]))
            for span, entry in self.matches
        ]


_NO_OPTIONS = Options(())


def written(words: Sequence[Word]) -> str:
    return "".join([word.surface for word in words])


def ruby_of(run: Sequence[Candidate]) -> tuple[Ruby, ...]:
    """Of candidates that follow each other, counted from the start of the first."""
    starts = accumulate([each.length for each in run], initial=0)
    return tuple([piece.moved(start) for each, start in zip(run, starts, strict=False) for piece in each.ruby])


@per_word
def first_letters(word: Word) -> frozenset[str]:
    """Of each form in which it may end a longer word."""
    return frozenset(form[:1] for form in (word.surface, word.base, word.lemma, word.lemma.lower()))


@lru_cache(maxsize=RUNS_CACHED)
def bare_options(words: Words, endings: Words) -> Options:
    """The run as a word that no entry explains."""
    stem = written(words)
    return Options([(Span(stem, stem, "surface", words, endings), None)])


@lru_cache(maxsize=RUNS_CACHED)
def word_options(edition: Edition, word: Word, endings: Words) -> Options:
    """Its entries, and the word without one. The digits of a number get that together."""
    listed = run_options.__wrapped__(edition, (word,), endings)
    bare = () if is_numeral(word) else bare_options.__wrapped__((word,), endings).matches
    return Options([*bare, *listed.matches], listed.next_letters)


@lru_cache(maxsize=RUNS_CACHED)
def run_options(edition: Edition, words: Words, endings: Words, is_loose: bool = False) -> Options:
    if not _LETTERS.search(words[0].surface):
        return _NO_OPTIONS
    stem = written(words)
    next_letters = edition.letters_after(stem)
    if stem[-1] == "ん":
        next_letters |= edition.letters_after(f"{stem[:-1]}ら")
    return Options(_listed(edition, list(_inflected(stem, words, endings, is_loose))), next_letters)


@lru_cache(maxsize=RUNS_CACHED)
def kana_options(edition: Edition, piece: str, may_be_katakana: bool) -> Options:
    """For letters that are no word of Sudachi's."""
    forms = {"surface": piece, "script": to_katakana(piece)}
    forms = {via: form for via, form in forms.items() if len(form) == 1 or form[-1] in edition.letters_after(form[:-1])}
    allowed = ("surface", "script") if len(piece) > 1 and may_be_katakana else ("surface",)
    spans = [Span(piece, form, via, (), is_loose=True) for via, form in forms.items() if via in allowed]
    next_letters = next(filter(None, map(edition.letters_after, forms.values())), frozenset[str]())
    return Options(_listed(edition, spans), next_letters) if forms else _NO_OPTIONS


@lru_cache(maxsize=50_000)
def conjugated(surface: str) -> Words:
    """The modern verbs and adjectives that have this form."""
    found = [word for word in look_up(surface) if conjugates(word) and not word.pos[4].startswith("文語")]
    return tuple({(word.base, word.pos[4:]): word for word in reversed(found)}.values())


def is_mere_count(entry: Entry) -> bool:
    """Such as 五本, "five long things". The counter's own entry says more."""
    return not entry.is_common and _MERE_COUNT.match(entry.senses[0].glosses[0]) is not None


def _listed(edition: Edition, spans: list[Span]) -> list[tuple[Span, Entry]]:
    entries = edition.find({span.form for span in spans})
    found: dict[tuple[int, int | None], tuple[Span, Entry]] = {}
    for span in spans:
        for entry in entries[span.form]:
            if (key := (len(span.endings), entry.id)) not in found and _is_possible(span, entry):
                found[key] = span, entry
    return list(found.values())


def _inflected(stem: str, words: Words, endings: Words, is_loose: bool) -> Iterator[Span]:
    last = words[-1]
    head = stem.removesuffix(last.surface)
    forms = {head + last.base: ("base", words)}
    forms.setdefault(head + last.lemma.lower(), ("lemma", words))
    forms.setdefault(_mended(words[:-1]) + last.lemma, ("mended", words))
    if not head and is_kana(last.base):
        forms.setdefault(to_hiragana(last.base), ("script", words))
    if not head and conjugates(last):  # 行った is 行く or 行う, and いった is いく, いう or いる
        others = [other for other in conjugated(last.surface) if other.pos[5] == last.pos[5]]
        forms = {other.base: ("other", (other,)) for other in others if other.base not in forms} | forms
    for form, (via, own) in forms.items():
        # With all of the endings, and with fewer, in case an expression starts at one.
        for count in range(len(endings) + 1):
            yield Span(stem, form, via, own, endings[:count], is_loose)
    if stem not in forms:
        yield Span(stem, stem, "surface", words, (), is_loose)


def _mended(words: Words) -> str:
    """With what speech slurs put back: the つまん of つまんねえ is つまら."""
    return "".join([word.surface[:-1] + "ら" if word.pos[5] == "未然形-撥音便" else word.surface for word in words])


def _is_possible(span: Span, entry: Entry) -> bool:
    """Rules out, cheaply, what the ranking would never choose."""
    if (span.is_loose or span.via == "other") and not entry.is_common and len(span.form) < _SURE_LENGTH:
        return False
    last = span.words[-1] if span.words else None
    if last and is_numeral((span.words[0].parts or span.words)[0]) and not is_numeral(last) and not entry.is_common:
        return not is_mere_count(entry)
    if last and len(span.words) == 1 and last.pos[4:] == _ATTRIBUTIVE_COPULA:
        return span.via != "surface" and entry.is_grammar
    if last and conjugates(last) and span.via != "surface" and (span.endings or last.surface != last.base):
        return entry.conjugates
    if last and len(span.words) == 1 and last.pos[0] in ("助詞", "助動詞"):
        return entry.is_common or entry.is_grammar
    return True
