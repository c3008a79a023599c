"""Tells skin from what shares its colour. Skin is smooth but shaded; food is rough, wood grained, a drawing flat."""

from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from filters.pictures.decoding import Pixels
from filters.pictures.skin_colour import Floats, log_channels

CELL = 4
"""Texture is judged once for each square of this many pixels a side."""
_BLURS = (0.8, 2.0, 5.0)
_NEAR, _FAR = 1.5, 6.0


def to_cells(plane: Floats) -> Floats:
    size = max(1, plane.shape[1] // CELL), max(1, plane.shape[0] // CELL)
    return cv2.resize(plane.astype(np.float32), size, interpolation=cv2.INTER_AREA)


def describe(pixels: Pixels, skin_coloured: Floats) -> Floats:
    """Features for each cell. Only skin-coloured neighbours count, so an outline is not taken for roughness."""
    brightness, ratios = log_channels(pixels)
    inside = cv2.erode(skin_coloured.astype(np.float32), np.ones((3, 3), np.uint8))
    cover = to_cells(inside)

    def local(plane: Floats, reach: float) -> Floats:
        return _blur(to_cells(plane * inside), reach) / (_blur(cover, reach) + 1e-4)

    def spread(plane: Floats, reach: float) -> Floats:
        return np.sqrt(np.maximum(local(plane * plane, reach) - local(plane, reach) ** 2, 0))

    layers = [brightness, *(_blur(brightness * inside, size) / (_blur(inside, size) + 1e-4) for size in _BLURS)]
    details = [np.abs(finer - coarser) for finer, coarser in pairwise(layers)]
    across, down = cv2.Sobel(layers[1], cv2.CV_32F, 1, 0), cv2.Sobel(layers[1], cv2.CV_32F, 0, 1)
    grain = np.hypot(local(across**2 - down**2, _FAR), local(2 * across * down, _FAR))
    red, yellow = ratios[..., 0], ratios[..., 1]
    amounts = [
        *(local(detail, reach) for detail in details for reach in (_NEAR, _FAR)),
        *(spread(plane, reach) for plane in (layers[2], red, yellow) for reach in (_NEAR, _FAR)),
    ]
    features = [
        *(np.log(amount + 0.002) for amount in amounts),
        grain / (local(across**2 + down**2, _FAR) + 1e-5),
        local((details[0] < 0.001).astype(np.float32), _FAR),
        *(local(plane, reach) for plane in (red, yellow) for reach in (_NEAR, _FAR)),
    ]
    return np.stack(features, axis=-1)


@dataclass(frozen=True)
class TextureModel:
    """A network with one hidden layer."""

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def probability(self, features: Floats) -> Floats:
        logit = np.tanh(features @ self.hidden + self.hidden_bias) @ self.output + self.output_bias
        return 0.5 + 0.5 * np.tanh(logit / 2)


def _blur(plane: Floats, sigma: float) -> Floats:
    return cv2.GaussianBlur(plane, (0, 0), sigma)
