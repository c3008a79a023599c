"""Untrusted bytes to pixels of a bounded size."""

import re
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from filters.pictures import MAX_BYTES, MAX_PIXELS

Pixels = NDArray[Any]
"""Rows of blue, green and red bytes."""

MAX_SIDE = 512
_MAX_FRAMES_READ = 200
# Only what browsers show: OpenCV's other decoders need never see a crawled byte.
_WEB_FORMAT = re.compile(rb"(?P<jpeg>\xff\xd8\xff)|BM|(?P<moving>\x89PNG|GIF8|RIFF....WEBP|....ftyp)", re.DOTALL)


class UnreadablePicture(ValueError):
    pass


def decode_frames(data: bytes) -> list[Pixels]:
    """The picture as on a white page, at most `MAX_SIDE` long. Of an animation, the first, middle and last frame."""
    if len(data) > MAX_BYTES:
        raise UnreadablePicture(f"it is larger than {MAX_BYTES >> 20} MiB")
    if not (kind := _WEB_FORMAT.match(data)):
        raise UnreadablePicture("it is not a JPEG, PNG, GIF, WebP, AVIF or BMP picture")
    buffer = np.frombuffer(data, np.uint8)[None]  # the WebP decoder insists on one row
    try:
        # The one mode applies a photo's EXIF rotation, the other keeps transparency.
        first = cv2.imdecode(buffer, cv2.IMREAD_COLOR if kind["jpeg"] else cv2.IMREAD_UNCHANGED)
        if first is None:
            raise UnreadablePicture("it is damaged")
        frames = [first, *(_later_frames(buffer, first) if kind["moving"] and _may_move(data) else [])]
    except cv2.error as error:
        raise UnreadablePicture(f"it is damaged or has more than {MAX_PIXELS:,} pixels") from error
    return [_on_white(shrink(frame, MAX_SIDE)) for frame in frames]


def shrink(pixels: Pixels, side: int) -> Pixels:
    height, width = pixels.shape[:2]
    scale = side / max(height, width)
    if scale >= 1:
        return pixels
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


def _may_move(data: bytes) -> bool:
    return any(mark in data[:4096] for mark in (b"GIF8", b"acTL", b"ANIM", b"ftypavis"))


def _later_frames(buffer: Pixels, first: Pixels) -> list[Pixels]:
    count = min(_MAX_FRAMES_READ, MAX_PIXELS // (first.shape[0] * first.shape[1]))
    frames = cv2.imdecodeanimation(buffer, 0, count)[1].frames if count > 1 else ()
    return [frames[index] for index in sorted({len(frames) // 2, len(frames) - 1}) if index > 0]


def _on_white(pixels: Pixels) -> Pixels:
    if pixels.dtype != np.uint8:
        pixels = (pixels >> 8).astype(np.uint8)
    if pixels.ndim == 2:
        return cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR)
    if pixels.shape[2] == 3:
        return pixels
    opacity = pixels[..., -1:] / np.float32(255)
    blended = (pixels[..., :-1] * opacity + 255 * (1 - opacity)).round().astype(np.uint8)
    return np.ascontiguousarray(np.broadcast_to(blended, (*pixels.shape[:2], 3)))
