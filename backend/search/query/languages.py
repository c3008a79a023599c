"""Which language a query is in. 便宜 and "home" are in two, and then the learner's own comes first."""

import re
import unicodedata

from analysis.chinese import segment
from analysis.normalise import normal_form, to_simplified
from analysis.scripts import HIRAGANA, KANJI, KATAKANA, in_japanese_character_set
from analysis.tokens import analyse
from backend.search.query.phrases import awkwardness
from backend.search.query.romaji import kana_readings
from backend.search.query.translation import is_english, is_function_word
from lexicons.thesaurus.table import Language

_KANJI = re.compile(f"[{KANJI}]")
_KANA = re.compile(f"[{HIRAGANA}{KATAKANA}]")
_LATIN_WORD = re.compile("[a-zāīūēōâîûêô]+(?:['’-][a-zāīūēōâîûêô]+)*")
_LONGEST_AMBIGUOUS = 12
_JAPANESE_ONLY = (Language.JAPANESE,)


def languages_of(text: str, learners: Language) -> tuple[Language, ...]:
    """The likelier first."""
    text = unicodedata.normalize("NFKC", text)
    kanji, kana = "".join(_KANJI.findall(text)), len(_KANA.findall(text))
    if kanji:
        return _of_kanji(text, kanji, kana, learners)
    return _JAPANESE_ONLY if kana else _of_letters(text, learners)


def _of_letters(text: str, learners: Language) -> tuple[Language, ...]:
    words = _LATIN_WORD.findall(text.lower())
    if not words:
        return _JAPANESE_ONLY
    if not all(map(kana_readings, words)):
        return (Language.ENGLISH,)
    if not all(is_english(word) or is_function_word(word) for word in words):
        return _JAPANESE_ONLY
    is_particles = all(map(is_function_word, words))  # to, no
    both = Language.ENGLISH, Language.JAPANESE
    return both if learners == Language.ENGLISH and not is_particles else both[::-1]


def _of_kanji(text: str, kanji: str, kana: int, learners: Language) -> tuple[Language, ...]:
    if 2 * kana >= len(kanji):
        return _JAPANESE_ONLY
    is_simplified = _can_be_written(kanji, "gb2312")
    is_foreign = not in_japanese_character_set(normal_form(kanji)) and (is_simplified or len(kanji) > 4 * kana)
    if kana:  # 食べる是什么意思, but not 图书馆で勉強する
        return (Language.CHINESE,) if is_foreign else _JAPANESE_ONLY
    if not (is_foreign or is_simplified or _can_be_written(kanji, "big5")):
        return _JAPANESE_ONLY
    if is_foreign or (is_simplified and learners == Language.CHINESE) or _reads_better_as_chinese(text):
        return (Language.CHINESE,) if len(kanji) > _LONGEST_AMBIGUOUS else (Language.CHINESE, Language.JAPANESE)
    return (Language.JAPANESE, Language.CHINESE) if len(kanji) > 1 or learners == Language.CHINESE else _JAPANESE_ONLY


def _reads_better_as_chinese(text: str) -> bool:
    """手机 is one Chinese word, or a hand and a desk. 人口問題 is two good Japanese words either way."""
    words = [word for word in analyse(text).words if _KANJI.search(word.surface)]
    singles = sum(len(word.surface) == 1 and word.pos[0] not in ("接頭辞", "接尾辞") for word in words)
    oddities = awkwardness(words) - len(words) + (singles if len(words) > 1 else 0)
    if not oddities:
        return False
    chinese = [each for each in segment(to_simplified(text)) if _KANJI.search(each.text)]
    return len(chinese) + sum(len(each.text) == 1 and each.is_content for each in chinese) < len(words) + oddities - 1


def _can_be_written(text: str, character_set: str) -> bool:
    return all(character.encode(character_set, "ignore") for character in text)
