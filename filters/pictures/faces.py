import threading
from pathlib import Path

import cv2
import cv2.data
import numpy as np

from filters.pictures.decoding import Pixels

Box = tuple[int, int, int, int]
"""Left, top, width and height."""

_EYE_DARKNESS = 0.7
"""Eyes and brows measured at most 0.51 of the brightness around them, on light and dark skin alike."""


class _Detectors(threading.local):
    """A cascade keeps its work in itself, so threads cannot share one."""

    def __init__(self) -> None:
        self.frontal, self.profile = (
            cv2.CascadeClassifier(str(Path(cv2.data.haarcascades, f"haarcascade_{name}.xml")))
            for name in ("frontalface_alt2", "profileface")
        )


_detectors = _Detectors()


def find_faces(pixels: Pixels) -> list[Box]:
    """Faces from the front or, failing that, from either side. Small ones hold too little skin to matter."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
    # The cascades miss a face that touches the edge, as in a close-up.
    margin = max(grey.shape) // 10
    grey = cv2.copyMakeBorder(grey, margin, margin, margin, margin, cv2.BORDER_REPLICATE)
    boxes = _detect(_detectors.frontal, grey) or [
        *_detect(_detectors.profile, grey),
        *((grey.shape[1] - x - w, y, w, h) for x, y, w, h in _detect(_detectors.profile, cv2.flip(grey, 1))),
    ]
    return [(x - margin, y - margin, w, h) for x, y, w, h in boxes]


def _detect(cascade: cv2.CascadeClassifier, grey: Pixels) -> list[Box]:
    side = max(grey.shape) // 7
    boxes = cascade.detectMultiScale(grey, scaleFactor=1.15, minNeighbors=3, minSize=(side, side))
    return [(int(x), int(y), int(w), int(h)) for x, y, w, h in boxes if _has_eyes(grey[y : y + h, x : x + w])]


def _has_eyes(face: Pixels) -> bool:
    """The cascades normalise contrast away, and so see a face in any shaded oval of bare skin."""
    side = len(face)
    darkest, typical = np.percentile(face[side // 4 : side // 2, side // 5 : side * 4 // 5], [3, 60])
    return darkest < typical * _EYE_DARKNESS
