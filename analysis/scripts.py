"""The scripts that Japanese is written in, and telling a Japanese text by them.

The ranges are for use inside a regular expression's brackets.
"""

import re

HIRAGANA = "ぁ-ゖゝゞ"
KATAKANA = "ァ-ヺヽヾ"
KANA = HIRAGANA + KATAKANA + "ー"
KANJI = "々〆〇\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"

_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_TO_KATAKANA = {hiragana: katakana for katakana, hiragana in _TO_HIRAGANA.items()}
_KANJI = re.compile(f"[{KANJI}]")
_ALL_KANA = re.compile(f"[{KANA}]+")

_KANA_RUN = re.compile(f"[{HIRAGANA}{KATAKANA}ｦ-ｯｱ-ﾝ]+")
_KANJI_RUN = re.compile(f"[{KANJI}]+")
_LATIN = re.compile("[A-Za-z]+")
_LONGEST_WITHOUT_KANA = 100
"""In kanji. Names and headings need no kana; prose with next to none is Chinese."""
_A_SENTENCE = 20
_A_TRACE = 0.03


def to_hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def to_katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


def has_kanji(text: str) -> bool:
    return _KANJI.search(text) is not None


def is_kana(text: str) -> bool:
    return _ALL_KANA.fullmatch(text) is not None


def is_japanese(text: str) -> bool:
    """A stray ツ in English, or の in Chinese, does not make it so. One sentence of Japanese does."""
    if len(kana := "".join(_KANA_RUN.findall(text))) >= _A_SENTENCE:
        return True
    kanji, latin = "".join(_KANJI_RUN.findall(text)), "".join(_LATIN.findall(text))
    if len(kana) + len(kanji) <= _A_TRACE * len(latin):
        return False
    return len(kana) > _A_TRACE * len(kanji) or (
        len(kanji) <= _LONGEST_WITHOUT_KANA and in_japanese_character_set(kanji)
    )


def in_japanese_character_set(text: str) -> bool:
    """False for simplified Chinese characters such as 图."""
    return len(text.encode("cp932", "ignore").decode("cp932")) == len(text)
