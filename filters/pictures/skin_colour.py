"""Skin colour as a Gaussian over colour ratios. Ratios ignore brightness, so dark skin counts as light skin does."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]

_REACH = 3.5
"""Standard deviations from the mean that still count as skin."""
_BLACK = 18
_NOISE_FLOOR = 4


def log_channels(pixels: NDArray[Any]) -> tuple[Floats, Floats]:
    """Log brightness, and the log ratios red/green and green/blue. Exposure only shifts the first."""
    logs = np.log(pixels.astype(np.float32) + _NOISE_FLOOR)
    blue, green, red = np.moveaxis(logs, -1, 0)
    return 0.3 * red + 0.6 * green + 0.1 * blue, np.stack([red - green, green - blue], axis=-1)


@dataclass(frozen=True)
class ColourModel:
    mean: Floats
    whitening: Floats

    @classmethod
    def fit(cls, skin_pixels: NDArray[Any]) -> "ColourModel":
        ratios = log_channels(skin_pixels)[1]
        whitening = np.linalg.cholesky(np.linalg.inv(np.cov(ratios.T)))
        return cls(ratios.mean(axis=0), whitening.astype(np.float32))

    def mask(self, pixels: NDArray[Any]) -> NDArray[np.bool_]:
        """Generous on purpose: the texture model takes out the wood, sand and bread."""
        ratios = log_channels(pixels)[1]
        spread = (ratios - self.mean) @ self.whitening
        is_warm = (ratios[..., 0] > 0.04) & (ratios[..., 0] + ratios[..., 1] > 0.08)
        return (spread[..., 0] ** 2 + spread[..., 1] ** 2 < _REACH**2) & is_warm & (pixels[..., 2] > _BLACK)
