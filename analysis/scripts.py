"""The scripts that Japanese is written in. The ranges are for use inside a regular expression's brackets."""

import re

HIRAGANA = "ぁ-ゖゝゞ"
KATAKANA = "ァ-ヺヽヾ"
KANA = HIRAGANA + KATAKANA + "ー"
KANJI = "々〆〇\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"

_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_TO_KATAKANA = {hiragana: katakana for katakana, hiragana in _TO_HIRAGANA.items()}
_KANJI = re.compile(f"[{KANJI}]")
_ALL_KANA = re.compile(f"[{KANA}]+")


def to_hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def to_katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


def has_kanji(text: str) -> bool:
    return _KANJI.search(text) is not None


def is_kana(text: str) -> bool:
    return _ALL_KANA.fullmatch(text) is not None
