"""An essay as the words that a copier keeps: dictionary forms, without particles, endings or punctuation."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from analysis.chinese import is_chinese, segment
from analysis.normalise import normalise
from analysis.sentences import Span, sentence_spans
from analysis.tokens import analyse

_JAPANESE_GRAMMAR = frozenset({"助詞", "助動詞", "補助記号", "記号", "空白"})
_CHINESE_GRAMMAR = ("u", "y")  # jieba's tags for particles such as 的, 了 and 吗


@dataclass(frozen=True, slots=True)
class Wording:
    text: str
    words: list[str]
    """A word that does not count, because it repeats the prompt, is an empty string."""
    spans: list[Span]
    is_content: list[bool]
    sentence_bounds: frozenset[int]
    """The index of each sentence's first word, and the number of words."""

    @property
    def content_words(self) -> list[str]:
        return [word for word, is_content in zip(self.words, self.is_content, strict=True) if word and is_content]


def wording_of(text: str) -> Wording:
    words, spans, content = [], [], []
    for word, span, is_content in _chinese_words(text) if is_chinese(text) else _japanese_words(text):
        words.append(word)
        spans.append(span)
        content.append(is_content)
    bounds = {bisect_left(spans, (start, 0)) for start, _ in sentence_spans(text)}
    return Wording(text, words, spans, content, frozenset({*bounds, len(words)}))


def _japanese_words(text: str) -> Iterator[tuple[str, Span, bool]]:
    analysis, start = analyse(text), 0
    for word, end in zip(analysis.words, analysis.ends, strict=True):
        if word.pos[0] not in _JAPANESE_GRAMMAR:
            yield word.lemma, (start, end), word.is_content
        start = end


def _chinese_words(text: str) -> Iterator[tuple[str, Span, bool]]:
    normalised = normalise(text)
    for word in segment(normalised.text):
        if word.text[0].isalnum() and not word.tag.startswith(_CHINESE_GRAMMAR):
            yield word.text, normalised.original_span(word.start, word.end), word.is_content
