"""The thesaurus that ships: for each word, a few Japanese words and the chance that each is meant."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from analysis.terms import word_terms
from analysis.tokens import analyse

THESAURUS_FILE = Path(__file__).with_name("thesaurus.npz")
EVERYDAY_FILE = Path(__file__).with_name("everyday.tsv")
_STEPS = 255
_LISTED_SHARE = 0.75
_BY_PLACE = (1, 0.5, 0.35)


class Language(StrEnum):
    JAPANESE = "ja"
    ENGLISH = "en"
    CHINESE = "zh"


class Counterpart(NamedTuple):
    written: str
    """As people usually write it."""
    terms: tuple[str, ...]
    weight: float
    """For a translation, the chance that it is the one meant. For a related word, its closeness."""


Rows = Mapping[str, Sequence[tuple[int, float]]]
"""For each word, the numbers of its Japanese words with their weights, heaviest first."""


class _Table(NamedTuple):
    """Of one language. Memory views give single numbers several times sooner than arrays."""

    rows: dict[str, int]
    starts: memoryview
    numbers: memoryview
    weights: memoryview

    @classmethod
    def read(cls, file: Mapping[str, np.ndarray], language: Language) -> "_Table":
        words, sizes, numbers, weights = (
            file[f"{language}_{name}"] for name in ("words", "sizes", "numbers", "weights")
        )
        rows = {word: row for row, word in enumerate(_unpacked(words))}
        return cls(rows, np.append(0, sizes.cumsum(dtype=np.intp)).data, numbers.data, weights.data)


class Thesaurus:
    """English is in lower case, Chinese is simplified, and Japanese is its terms with spaces between."""

    def __init__(self, path: Path = THESAURUS_FILE) -> None:
        with np.load(path) as file:
            self._japanese = _unpacked(file["japanese"])
            self._tables = {language: _Table.read(file, language) for language in Language}

    def knows(self, word: str, language: Language) -> bool:
        return word in self._tables[language].rows

    def counterparts(self, word: str, language: Language, most: int | None = None) -> list[Counterpart]:
        """The translations of an English or Chinese word, or the words related to a Japanese one. Heaviest first."""
        rows, starts, numbers, weights = self._tables[language]
        if (row := rows.get(word)) is None:
            return []
        found = []
        for cell in range(starts[row], starts[row + 1])[:most]:
            written, *terms = self._japanese[numbers[cell]].split(" ")
            found.append(Counterpart(written, tuple(terms), weights[cell] / _STEPS))
        return found


class MendedThesaurus(Thesaurus):
    """With a model-written list of everyday words, where what was learnt is often bookish or a false friend."""

    def __init__(self) -> None:
        super().__init__()
        rows = (line.split("\t") for line in EVERYDAY_FILE.read_text("utf-8").splitlines() if line[0] != "#")
        self._everyday = {(word, language): japanese for language, word, japanese in rows}

    def knows(self, word: str, language: Language) -> bool:
        return (word, language) in self._everyday or super().knows(word, language)

    def counterparts(self, word: str, language: Language, most: int | None = None) -> list[Counterpart]:
        learnt = super().counterparts(word, language, most)
        if not (listed := self._everyday.get((word, language), "").split()):
            return learnt
        blended = {each.terms: each._replace(weight=(1 - _LISTED_SHARE) * each.weight) for each in learnt}
        for written, share in zip(listed, _BY_PLACE, strict=False):
            terms = word_terms(analyse(written).words)
            weight = _LISTED_SHARE * share / sum(_BY_PLACE[: len(listed)])
            blended[terms] = Counterpart(written, terms, weight + (blended[terms].weight if terms in blended else 0))
        return sorted(blended.values(), key=lambda each: -each.weight)[:most]


@cache
def thesaurus() -> Thesaurus:
    return MendedThesaurus()


def save_thesaurus(
    japanese: Sequence[tuple[str, tuple[str, ...]]], tables: Mapping[Language, Rows], path: Path
) -> None:
    """`japanese` has the spelling and the terms of each numbered word."""
    arrays = {"japanese": _packed([" ".join([written, *terms]) for written, terms in japanese])}
    for language, rows in tables.items():
        words = sorted(word for word in rows if rows[word])
        cells = [cell for word in words for cell in rows[word]]
        arrays[f"{language}_words"] = _packed(words)
        arrays[f"{language}_sizes"] = np.array([len(rows[word]) for word in words], np.uint8)
        arrays[f"{language}_numbers"] = np.array([number for number, _ in cells], np.uint16)
        arrays[f"{language}_weights"] = np.array([round(weight * _STEPS) for _, weight in cells], np.uint8)
    with path.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


def _packed(strings: Sequence[str]) -> np.ndarray:
    return np.frombuffer("".join(f"{string}\n" for string in strings).encode(), np.uint8)


def _unpacked(array: np.ndarray) -> list[str]:
    return array.tobytes().decode().split("\n")[:-1]
