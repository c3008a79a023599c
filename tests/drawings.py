"""Pictures drawn for the tests, so that no photograph is needed."""

import cv2
import numpy as np

from filters.content import Picture

SIDE = 256
TONES = {"light": (175, 190, 228), "brown": (100, 125, 172), "dark": (48, 58, 84)}
BLUE = (150, 90, 40)


def encode(pixels, extension=".jpg", quality=92):
    options = [cv2.IMWRITE_JPEG_QUALITY, quality] if extension == ".jpg" else []
    return cv2.imencode(extension, pixels, options)[1].tobytes()


def picture(pixels, url="https://a.example/picture.jpg"):
    return Picture(url, encode(pixels))


def noise(seed, blur, channels=1):
    plane = np.random.default_rng(seed).normal(size=(SIDE, SIDE, channels))
    smooth = cv2.GaussianBlur(plane, (0, 0), blur).reshape(SIDE, SIDE, channels)
    return smooth / smooth.std()


def scene(seed):
    """Clouds of blue and green, different for every seed."""
    return np.clip((150, 130, 50) + noise(seed, 8, 3) * (30, 35, 10), 0, 255).astype(np.uint8)


def skin(tone="brown", share=0.8):
    """A band of skin, shaded like a limb and faintly mottled, on blue."""
    width = round(SIDE * share)
    shading = 0.7 + 0.3 * np.sin(np.linspace(0.2, np.pi - 0.2, width))[None, :, None]
    mottled = TONES[tone] * (1 + 0.03 * noise(1, 9) + 0.008 * noise(2, 7, 3) + 0.01 * noise(3, 1))
    pixels = np.full((SIDE, SIDE, 3), BLUE, np.uint8)
    pixels[:, :width] = np.clip(mottled[:, :width] * shading, 0, 255)
    return pixels


def sand():
    return np.clip((120, 160, 200) * (1 + 0.15 * noise(1, 1)), 0, 255).astype(np.uint8)


def paint():
    return np.full((SIDE, SIDE, 3), TONES["brown"], np.uint8)


def face(tone="brown"):
    pixels = np.full((SIDE, SIDE, 3), BLUE, np.uint8)
    head = cv2.ellipse(np.zeros((SIDE, SIDE), np.uint8), (128, 128), (96, 126), 0, 0, 360, 1, cv2.FILLED) > 0
    shadows = np.ones((SIDE, SIDE), np.float32)
    for centre, axes, darkness in [
        *(((x, 102), (26, 15), 0.7) for x in (90, 166)),
        *(((x, 104), (14, 7), 0.15) for x in (90, 166)),
        *(((x, 82), (24, 4), 0.3) for x in (90, 166)),
        ((128, 158), (18, 5), 0.55),
        ((128, 192), (34, 6), 0.5),
    ]:
        cv2.ellipse(shadows, centre, axes, 0, 0, 360, darkness, cv2.FILLED)
    pixels[head] = (skin(tone, 1) * cv2.GaussianBlur(shadows, (0, 0), 3)[..., None])[head]
    return pixels


def crossword():
    pixels = np.full((448, 448, 3), 255, np.uint8)
    for number, is_black in enumerate(np.random.default_rng(0).random(14 * 14) < 0.2):
        x, y = number % 14 * 32, number // 14 * 32
        cv2.rectangle(pixels, (x, y), (x + 32, y + 32), (0, 0, 0), cv2.FILLED if is_black else 1)
        if number % 3 == 0:
            cv2.putText(pixels, str(number // 3), (x + 2, y + 11), cv2.FONT_HERSHEY_SIMPLEX, 0.3, (0, 0, 0))
    return pixels
