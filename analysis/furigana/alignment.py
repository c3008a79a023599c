"""Which part of a reading goes over which characters."""

import re
from functools import lru_cache
from typing import NamedTuple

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


def align(surface: str, reading: str) -> tuple[Ruby, ...]:
    """Leave out the kana that the word already shows: 取り扱い gets と and あつか."""
    pieces = _RUN.split(surface)
    if len(pieces) == 1:
        return ()
    pattern = "".join("(.+?)" if index % 2 else re.escape(to_hiragana(piece)) for index, piece in enumerate(pieces))
    match = re.fullmatch(pattern, reading)
    if match is None:
        ruby = [Ruby(0, len(surface), reading)]
    else:
        ruby = [Ruby(*run.span(), said) for run, said in zip(_RUN.finditer(surface), match.groups(), strict=True)]
    # Sudachi gives a word that it does not know its own spelling as the reading.
    return tuple(piece for piece in ruby if _HIRAGANA_READING.fullmatch(piece.reading))
