"""Training pictures, with their skin marked by rule: no person labelled a pixel of them."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from filters.pictures.decoding import Pixels, decode_frames, shrink
from filters.pictures.faces import find_faces
from filters.pictures.skin import SIDE
from filters.pictures.skin_colour import Floats, log_channels

PEOPLE = ("portrait", "closeup", "hand")
COMPOSITE = "skinfield"
"""Made from the portraits for measuring, and never trained on."""


@dataclass(frozen=True)
class Photo:
    path: Path
    kind: str
    group: str
    """Shared by the pictures of one person or subject."""
    pixels: Pixels


def read_photos(data: Path) -> list[Photo]:
    with (data / "images/manifest.csv").open(encoding="utf-8") as manifest:
        rows = [(data / "images" / row["file"], row["category"], row["group"]) for row in csv.DictReader(manifest)]
    return [Photo(path, kind, group, decode_frames(path.read_bytes())[0]) for path, kind, group in rows]


def read_skin_pixels(data: Path) -> Pixels:
    rows = np.loadtxt(data / "skin-pixels.csv.gz", delimiter=",", skiprows=1)
    return rows[rows[:, 3] == 1, :3].astype(np.uint8)


def mark_skin(photo: Photo) -> Floats:
    """1 where there surely is skin: what resembles the middle of the face or palm, and lies near it."""
    height, width = photo.pixels.shape[:2]
    marks = np.zeros((height, width), np.float32)
    boxes = [(width // 4, height // 4, width // 2, height // 2)] if photo.kind == "hand" else find_faces(photo.pixels)
    if not boxes:
        return marks
    x, y, w, h = max(boxes, key=lambda box: box[2])
    brightness, ratios = log_channels(photo.pixels)
    middle = np.s_[y + h * 2 // 5 : y + h * 7 // 10, x + w // 4 : x + w * 3 // 4]
    cv2.ellipse(marks, ((x + w / 2, y + h * 0.65), (w * 0.8, h * 1.3), 0), 1, cv2.FILLED)
    same_hue = np.linalg.norm(ratios - np.median(ratios[middle], axis=(0, 1)), axis=-1) < 0.15
    return marks * (same_hue & (ratios.sum(axis=-1) > 0.15) & (brightness > np.median(brightness[middle]) - 0.6))


def views(photo: Photo, marks: Floats, count: int, random: np.random.Generator) -> Iterator[tuple[Pixels, Floats]]:
    """The picture as other cameras might have taken it: nearer, darker, in other light, more compressed.

    The only skin at hand is on faces and hands, so those are enlarged most, until a cheek is as broad as a back.
    """
    height, width = marks.shape
    spots = np.argwhere(marks)
    for _ in range(count):
        nearest = 0.15 if photo.kind in ("portrait", "closeup") else 0.5
        side = round(max(height, width) * nearest ** random.random())
        spot = spots[random.integers(len(spots))]
        top, left = np.clip(spot - side // 2, 0, np.maximum(np.subtract(marks.shape, side), 0))
        window = np.s_[top : top + side, left : left + side]
        pixels = shrink(photo.pixels[window], SIDE)
        if max(pixels.shape) < SIDE and random.random() < 0.7:
            scale = SIDE / max(pixels.shape)
            pixels = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
        yield _relight(pixels, random), cv2.resize(marks[window], pixels.shape[1::-1], interpolation=cv2.INTER_AREA)


def _relight(pixels: Pixels, random: np.random.Generator) -> Pixels:
    warmth, tint = random.normal(0, 0.05), random.normal(0, 0.015)
    gain = random.uniform(0.55, 1.15) * np.exp([-warmth, tint, warmth])
    grey = pixels.mean(axis=-1, keepdims=True)
    vivid = np.maximum(grey + (pixels - grey) * random.uniform(0.85, 1.35), 0)
    lit = 255 * (vivid / 255 * gain) ** random.uniform(0.8, 1.2)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(75, 100))]
    encoded = cv2.imencode(".jpg", np.clip(lit, 0, 255).astype(np.uint8), quality)[1]
    return decode_frames(encoded.tobytes())[0]
