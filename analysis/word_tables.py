"""What is asked of every word of every page, kept in arrays.

A dictionary of words follows several pointers a look-up, all over memory. An array in the order in which the words were
met keeps the common ones together, and is read for a whole page in one call.
"""

import threading
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from analysis.tokens import Analysis
from analysis.words import Word

SLOTS = 2**18
"""A word takes the place of the one that was met this many words before it."""


class WordTable:
    def __init__(self, row_of: Callable[[Word], Sequence[object]], width: int, dtype: DTypeLike = float) -> None:
        self._row_of = row_of
        self._owners = np.zeros(SLOTS, np.int64)
        self._rows = np.zeros((SLOTS, width), dtype)
        self._lock = threading.Lock()

    def rows(self, analysis: Analysis, start: int = 0, stop: int | None = None) -> NDArray[Any]:
        """A row for each of `analysis.words[start:stop]`."""
        numbers = analysis.numbers[start:stop]
        slots = numbers % SLOTS
        with self._lock:
            rows = self._rows.take(slots, axis=0)
            for index in (self._owners.take(slots) != numbers).nonzero()[0].tolist():
                rows[index] = self._row(analysis.words[start + index])
        return rows

    def _row(self, word: Word) -> NDArray[Any]:
        slot = word.number % SLOTS
        if self._owners[slot] != word.number:
            self._rows[slot] = self._row_of(word)
            self._owners[slot] = word.number
        return self._rows[slot]
