"""A perceptual hash that outlives resizing and recompression, and whose mirror image can be computed.

It is written in hexadecimal: 16 × 16 DCT coefficients of one digit each, the mean colours of a 3 × 3 grid, and the
contrast. One bit a coefficient, as in pHash, could not tell apart the scanned pages of one book.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

FREQUENCIES = 16
GRID = 3
_SIDE = 64
_LEVELS = 7
_CONTRAST_STEPS = 4
_MIRROR_SIGNS = np.tile([1, -1], FREQUENCIES**2 // 2).astype(np.float32)


class Signature(NamedTuple):
    shape: NDArray[np.float32]
    """A unit vector, or zeros for a blank picture."""
    colours: NDArray[np.int16]
    contrast: float

    @classmethod
    def parse(cls, digits: str) -> "Signature":
        raw = np.frombuffer(bytes.fromhex(digits), np.uint8)
        packed, colours = raw[: FREQUENCIES**2 // 2], raw[FREQUENCIES**2 // 2 : -1]
        shape = np.column_stack([packed >> 4, packed & 15]).ravel().astype(np.float32) - _LEVELS
        shape /= max(float(np.linalg.norm(shape)), 1.0)
        return cls(shape, colours.astype(np.int16).reshape(GRID, GRID, 3), int(raw[-1]) / _CONTRAST_STEPS)

    def mirrored(self) -> "Signature":
        return Signature(self.shape * _MIRROR_SIGNS, self.colours[:, ::-1], self.contrast)


def perceptual_hash(pixels: NDArray[np.uint8]) -> str:
    import cv2  # matching stored hashes, as the API process does, needs no OpenCV

    small = cv2.resize(pixels.astype(np.float32), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    # Coarse shapes would drown the detail: weigh by frequency, and take the root.
    weighted = cv2.dct(grey)[:FREQUENCIES, :FREQUENCIES] * np.hypot(*np.mgrid[:FREQUENCIES, :FREQUENCIES])
    shape = np.sign(weighted) * np.sqrt(np.abs(weighted))
    levels = np.clip(np.round(shape / max(shape.std(), 1.0) * _LEVELS / 2.5), -_LEVELS, _LEVELS).astype(int) + _LEVELS
    colours = cv2.resize(small, (GRID, GRID), interpolation=cv2.INTER_AREA).round().astype(np.uint8)
    contrast = min(255, round(float(grey.std()) * _CONTRAST_STEPS))
    return "".join(f"{level:x}" for level in levels.ravel()) + colours.tobytes().hex() + f"{contrast:02x}"
