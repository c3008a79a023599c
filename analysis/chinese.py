"""Chinese words, by jieba's dictionary and hidden Markov model."""

import re
from typing import NamedTuple

from analysis.scripts import HIRAGANA, KANJI, KATAKANA

_KANA = re.compile(f"[{HIRAGANA}{KATAKANA}]")
_HAN = re.compile(f"[{KANJI}]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SAMPLE = 2000
_MAX_KANA_SHARE = 0.05
# jieba's tags for nouns, verbs, adjectives, idioms, abbreviations, places, times and Latin words.
_CONTENT_TAGS = ("n", "v", "a", "i", "j", "l", "s", "t", "b", "z", "eng")
_LIGHT_WORDS = frozenset("是 有 没有 会 能 要 可以 说 进行 到 来 去 做 让 使".split())
_NAME_TAGS = ("nr", "ns", "nt", "nz")


class Segment(NamedTuple):
    text: str
    start: int
    end: int
    tag: str
    """jieba's part of speech: n for a noun, v for a verb, x for punctuation or a word it guessed."""

    @property
    def is_content(self) -> bool:
        """Whether it says something about the topic. Numerals do not."""
        guessed = self.tag == "x" and len(self.text) > 1
        return (
            (guessed or self.tag.startswith(_CONTENT_TAGS))
            and self.text not in _LIGHT_WORDS
            and any(map(str.isalpha, self.text))
        )

    @property
    def is_name(self) -> bool:
        return self.tag.startswith(_NAME_TAGS)


def segment(text: str) -> list[Segment]:
    """The words of a text, which cover it without gaps."""
    import rjieba

    segments, start = [], 0
    for word, tag in rjieba.tag(_SURROGATE.sub("\ufffd", text)):
        segments.append(Segment(word, start, start + len(word), tag))
        start += len(word)
    return segments


def is_chinese(text: str) -> bool:
    """Whether a text is in Chinese characters with hardly any kana, judged by its opening."""
    return len(_KANA.findall(text, 0, _SAMPLE)) < _MAX_KANA_SHARE * len(_HAN.findall(text, 0, _SAMPLE))
