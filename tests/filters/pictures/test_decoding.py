import cv2
import numpy as np
import pytest

from filters.pictures import MAX_BYTES
from filters.pictures.decoding import MAX_SIDE, UnreadablePicture, decode_frames
from filters.pictures.thumbnails import SIDE, thumbnail
from tests.drawings import encode, scene


@pytest.mark.parametrize("extension", [".jpg", ".png", ".gif", ".webp", ".avif", ".bmp"])
def test_what_a_browser_shows_is_decoded(extension):
    (frame,) = decode_frames(encode(scene(0), extension))
    assert frame.mean(axis=(0, 1)) == pytest.approx(scene(0).mean(axis=(0, 1)), abs=12)


@pytest.mark.parametrize(
    ("pixels", "grey"),
    [(np.zeros((9, 9, 4), np.uint8), 255), (np.full((9, 9), 7, np.uint8), 7), (np.full((9, 9, 3), 512, np.uint16), 2)],
)
def test_transparent_grey_and_deep_pictures_become_colour_on_white(pixels, grey):
    (frame,) = decode_frames(encode(pixels, ".png"))
    assert frame.tolist() == np.full((9, 9, 3), grey).tolist()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"<svg/>", "not a JPEG"),
        (encode(scene(0), ".tiff"), "not a JPEG"),
        (encode(scene(0), ".png")[:200], "damaged"),
        (b"BM".ljust(MAX_BYTES + 1), "larger than"),
        (encode(np.zeros((6000, 6000), np.uint8), ".png"), "pixels"),
    ],
    ids=["svg", "tiff", "truncated", "many bytes", "many pixels"],
)
def test_the_rest_is_refused_with_its_cause(data, cause):
    with pytest.raises(UnreadablePicture, match=cause):
        decode_frames(data)
    assert thumbnail(data) is None


@pytest.mark.parametrize("extension", [".gif", ".png", ".webp"])
def test_an_animation_is_seen_past_its_first_frame(extension):
    animation = cv2.Animation()
    animation.frames = [np.full((20, 20, 3), grey, np.uint8) for grey in (0, 60, 120, 180, 255)]
    animation.durations = [100] * 5
    frames = decode_frames(cv2.imencodeanimation(extension, animation)[1].tobytes())
    assert [frame.mean() for frame in frames] == pytest.approx([0, 120, 255], abs=12)


def test_a_large_picture_is_scaled_down_and_its_thumbnail_carries_nothing_over():
    data = encode(cv2.resize(scene(0), (1600, 800))) + b"<script>"
    assert decode_frames(data)[0].shape == (MAX_SIDE // 2, MAX_SIDE, 3)
    assert decode_frames(thumbnail(data))[0].shape == (SIDE // 2, SIDE, 3)
    assert b"<script>" not in thumbnail(data)
