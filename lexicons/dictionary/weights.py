"""The learnt weights, kept under hashes of their features, so that many can be looked up in one call.

A feature is a pair: a *head* says something of a candidate, and a *tail* of the place where it stands.
"""

import zlib
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
UNIT = 100
"""Weights are whole hundredths of log odds, so that a sum does not depend on the order of its terms."""

ABSENT = 0
"""As a head or a tail, it makes no feature."""
ANYWHERE = 1
"""The tail of a feature that needs no place."""

_ODD = 0x9E3779B97F4A7C15
_SLOT_BITS = 19
_SEED = zlib.crc32(b" ")
"""Or the empty name would be absent."""

Codes = NDArray[np.uint32]
Keys = NDArray[np.uint64]
Indexes = NDArray[np.intp]


def code(name: str) -> int:
    return zlib.crc32(name.encode(), _SEED)


def codes(names: Iterable[str]) -> Codes:
    return np.fromiter(map(code, names), np.uint32)


def both(first: ArrayLike, second: ArrayLike) -> Codes:
    """One code for two together."""
    mixed: Codes = np.multiply(first, _ODD % 2**32, dtype=np.uint32, casting="unsafe")
    return mixed ^ np.asarray(second, np.uint32)


def keys_of(heads: ArrayLike, tails: ArrayLike) -> Keys:
    """Spread evenly over all 64 bits. No two pairs share one."""
    keys = np.multiply(tails, _ODD, dtype=np.uint64, casting="unsafe")
    keys += np.multiply(heads, (_ODD << 32) % 2**64, dtype=np.uint64, casting="unsafe")
    return keys


class Features(NamedTuple):
    """Of some rows: each one's head, paired with each of its tails."""

    rows: Indexes
    heads: Codes
    tails: Codes

    @property
    def keys(self) -> Keys:
        return keys_of(self.heads[:, None], self.tails)


class Weights:
    def __init__(self, keys: Keys, values: ArrayLike) -> None:
        order = np.argsort(keys)
        self._keys = np.append(keys[order], np.uint64(2**64 - 1))
        self._values = np.append(np.asarray(values, np.int16)[order], np.int16(0))
        slots = np.arange(2**_SLOT_BITS, dtype=np.uint64) << 64 - _SLOT_BITS
        self._firsts = self._keys.searchsorted(slots).astype(np.int32)

    def save(self, path: Path) -> None:
        np.savez_compressed(path, keys=self._keys[:-1], values=self._values[:-1])

    def __len__(self) -> int:
        return len(self._keys) - 1

    def of(self, keys: Keys) -> NDArray[np.int16]:
        """A key's first bits lead to within a step or two of it, which is several times quicker than bisecting."""
        places = self._firsts.take((keys >> 64 - _SLOT_BITS).view(np.int64))
        behind = np.flatnonzero(self._keys.take(places) < keys)
        while len(behind):
            places[behind] += 1
            behind = behind[self._keys.take(places[behind]) < keys[behind]]
        return self._values.take(places) * (self._keys.take(places) == keys)

    def totals(self, blocks: Sequence[Features], count: int) -> NDArray[np.int64]:
        """For each of `count` rows."""
        totals = np.zeros(count)
        for block in blocks:
            if len(block.rows):
                values = self.of(block.keys.ravel()).reshape(block.tails.shape)
                totals += np.bincount(block.rows, values @ np.ones(block.tails.shape[1]), count)
        return totals.astype(np.int64)

    def total(self, names: Iterable[str]) -> int:
        """Of features that need no place."""
        return sum(map(self._unplaced.get, map(zlib.crc32, map(str.encode, names), repeat(_SEED)), repeat(0)))

    def depends_on_place(self, head: int) -> bool:
        return head in self._placed

    @cached_property
    def _unplaced(self) -> dict[int, int]:
        heads, tails = self._pairs()
        return dict(zip(heads[tails == ANYWHERE].tolist(), self._values[:-1][tails == ANYWHERE].tolist(), strict=True))

    @cached_property
    def _placed(self) -> set[int]:
        heads, tails = self._pairs()
        return set(heads[tails != ANYWHERE].tolist())

    def _pairs(self) -> tuple[Keys, Keys]:
        return np.divmod(self._keys[:-1] * np.uint64(pow(_ODD, -1, 2**64)), np.uint64(2**32))


@cache
def shipped_weights() -> Weights:
    with np.load(WEIGHTS_FILE) as arrays:
        return Weights(arrays["keys"], arrays["values"])
