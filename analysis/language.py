"""Whether a text is Japanese."""

import re

from analysis.scripts import HIRAGANA, KANJI, KATAKANA

_KANA = re.compile(f"[{HIRAGANA}{KATAKANA}ｦ-ｯｱ-ﾝ]+")
_KANJI = re.compile(f"[{KANJI}]+")
_LATIN = re.compile("[A-Za-z]+")
_LONGEST_WITHOUT_KANA = 100
"""In kanji. Names and headings need no kana; prose with next to none is Chinese."""
_A_SENTENCE = 20
_A_TRACE = 0.03


def is_japanese(text: str) -> bool:
    """A stray ツ in English, or の in Chinese, does not make it so. One sentence of Japanese does."""
    if len(kana := "".join(_KANA.findall(text))) >= _A_SENTENCE:
        return True
    kanji, latin = "".join(_KANJI.findall(text)), "".join(_LATIN.findall(text))
    if len(kana) + len(kanji) <= _A_TRACE * len(latin):
        return False
    return len(kana) > _A_TRACE * len(kanji) or (
        len(kanji) <= _LONGEST_WITHOUT_KANA and in_japanese_character_set(kanji)
    )


def in_japanese_character_set(text: str) -> bool:
    """False for simplified Chinese characters such as 图."""
    return all(character.encode("cp932", "ignore") for character in text)
