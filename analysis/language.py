"""Whether a text is Japanese."""

import re

from analysis.scripts import HIRAGANA, KANJI, KATAKANA

_KANA = re.compile(f"[{HIRAGANA}{KATAKANA}ｦ-ｯｱ-ﾝ]")
_KANJI = re.compile(f"[{KANJI}]")
_LONGEST_WITHOUT_KANA = 100
"""In kanji. Names and headings need no kana; prose without any is Chinese."""


def is_japanese(text: str) -> bool:
    if _KANA.search(text):
        return True
    kanji = _KANJI.findall(text)
    return 0 < len(kanji) <= _LONGEST_WITHOUT_KANA and in_japanese_character_set("".join(kanji))


def in_japanese_character_set(text: str) -> bool:
    """False for simplified Chinese characters such as 图."""
    return all(character.encode("cp932", "ignore") for character in text)
