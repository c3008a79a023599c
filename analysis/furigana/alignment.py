"""Which part of a reading goes over which characters, and how our ruby makes room for the author's."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from analysis.normalise import normal_form
from analysis.scripts import KANJI, has_kanji, to_hiragana
from analysis.words import Word

# The ケ of 一ヶ月 and 霞ケ関 stands for a kanji.
_RUN = re.compile(f"((?:[{KANJI}0-9]|(?<=[{KANJI}0-9])[ケヶヵ](?=[{KANJI}])|^[ヶヵ])+)")
_HIRAGANA_READING = re.compile("[ぁ-ゖー]+")


class Ruby(NamedTuple):
    start: int
    end: int
    reading: str

    def moved(self, by: int) -> "Ruby":
        return Ruby(self.start + by, self.end + by, self.reading)


def ruby_in(ruby: Sequence[Ruby], start: int, end: int) -> tuple[Ruby, ...]:
    """Of ruby in order, what starts in a span, counted from the start of the span."""
    pieces = ruby[bisect_left(ruby, (start,)) : bisect_left(ruby, (end,))]
    return tuple([piece.moved(-start) for piece in pieces] if start and pieces else pieces)


@lru_cache(maxsize=100_000)
def word_ruby(word: Word, reading: str) -> tuple[Ruby, ...]:
    """Ruby within one word. A compound gets it part by part, which keeps each reading near its kanji."""
    if not has_kanji(word.surface):
        return ()
    if "".join(part.reading for part in word.parts) != reading:
        return align(word.surface, reading)
    ruby: list[Ruby] = []
    offset = 0
    for part in word.parts:
        ruby.extend(piece.moved(offset) for piece in align(part.surface, part.reading))
        offset += len(part.surface)
    return tuple(ruby)


@lru_cache(maxsize=30_000)
def align(surface: str, reading: str) -> tuple[Ruby, ...]:
    """Leave out the kana that the word already shows: 取り扱い gets と and あつか."""
    pieces = _RUN.split(surface)
    if len(pieces) == 1:
        return ()
    if pieces == ["", surface, ""]:  # most words, and each pattern has to be compiled
        return (Ruby(0, len(surface), reading),) if _HIRAGANA_READING.fullmatch(reading) else ()
    pattern = "".join("(.+?)" if index % 2 else re.escape(to_hiragana(piece)) for index, piece in enumerate(pieces))
    match = re.fullmatch(pattern.replace("・", "・?"), reading)
    if match is None:
        ruby = [Ruby(0, len(surface), reading)]
    else:
        ruby = [Ruby(*run.span(), said) for run, said in zip(_RUN.finditer(surface), match.groups(), strict=True)]
    # Sudachi gives a word that it does not know its own spelling as the reading.
    return tuple(piece for piece in ruby if _HIRAGANA_READING.fullmatch(piece.reading))


def spoken(text: str, ruby: Iterable[Ruby], start: int, end: int) -> str:
    """A span of the text in hiragana, with each ruby in place of its base."""
    pieces = []
    for piece in ruby:
        if start <= piece.start and piece.end <= end:
            pieces += [text[start : piece.start], piece.reading]
            start = piece.end
    return _in_hiragana("".join([*pieces, text[start:end]]))


@lru_cache(maxsize=30_000)
def _in_hiragana(text: str) -> str:
    return to_hiragana(normal_form(text))


def beside_authors(ours: Sequence[Ruby], authors: Sequence[Ruby]) -> list[Ruby]:
    """Our ruby for the characters that the author left bare. Theirs wins: only they know that 本気 is まじ here."""
    remaining = list(ours)
    for given in authors:
        remaining = [rest for piece in remaining for rest in _outside(piece, given)]
    return remaining


def divided(authors: Sequence[Ruby], ours: Sequence[Ruby]) -> Iterator[Ruby]:
    """The author's ruby, word by word where we read it the same way, so that each word can be tapped."""
    for given in authors:
        within = [piece for piece in ours if given.start <= piece.start and piece.end <= given.end]
        agrees = within and "".join(piece.reading for piece in within) == given.reading
        yield from within if agrees else [given]


def _outside(piece: Ruby, given: Ruby) -> list[Ruby]:
    if piece.end <= given.start or given.end <= piece.start:
        return [piece]
    said = to_hiragana(given.reading)
    if piece.start == given.start and given.end < piece.end and piece.reading[:-1].startswith(said):
        return [Ruby(given.end, piece.end, piece.reading.removeprefix(said))]
    if piece.end == given.end and piece.start < given.start and piece.reading[1:].endswith(said):
        return [Ruby(piece.start, given.start, piece.reading.removesuffix(said))]
    return []
