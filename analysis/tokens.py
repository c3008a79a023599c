"""Text to words. A page is analysed once, and every later stage reads the result."""

import re
import threading
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sudachipy import Config, Dictionary, Morpheme, Tokenizer

from analysis.normalise import Normalised, normalise
from analysis.scripts import to_hiragana
from analysis.sentences import Span, sentence_spans
from analysis.words import MAX_CACHED_WORDS, Word

# Sudachi takes 49,149 bytes at most. Cut after a line or a sentence wherever there is one.
_CHUNK = re.compile(r".{1,4000}\Z|.{1,4000}[\n。]|.{1,4000}", re.DOTALL)

_words: dict[tuple[int, str], Word] = {}
_tokenizing = threading.Lock()


class Token(NamedTuple):
    word: Word
    start: int
    end: int


@dataclass(frozen=True)
class Analysis:
    """The words of a text, which cover it without gaps. Offsets refer to the original text."""

    text: str
    normalised: Normalised
    words: list[Word]
    ends: list[int]

    def tokens(self, start: int = 0, end: int | None = None) -> Iterator[Token]:
        """The words that overlap a span, by default all of them."""
        for index in self.word_range(start, len(self.text) if end is None else end):
            yield Token(self.words[index], self.ends[index - 1] if index else 0, self.ends[index])

    def word_range(self, start: int, end: int) -> range:
        """The indexes in `words` of those that overlap a span."""
        return range(bisect_right(self.ends, start), min(bisect_left(self.ends, end) + 1, len(self.words)))

    @cached_property
    def sentences(self) -> list[Span]:
        return sentence_spans(self.text)

    @cached_property
    def numbers(self) -> NDArray[np.int64]:
        return np.fromiter([word.number for word in self.words], np.int64)

    @cached_property
    def content_lemmas(self) -> list[str]:
        return [word.lemma for word in self.words if word.is_content]


def analyse(text: str) -> Analysis:
    """Cut any text, of any length, into Sudachi's longest units."""
    normalised = normalise(text)
    tokenizer, known, words = _tokenizer(), _words.get, []
    for chunk in _CHUNK.findall(normalised.text):
        with _tokenizing:
            morphemes = tokenizer.tokenize(chunk)
        words += [known((each.word_id(), each.raw_surface())) or _learn(each) for each in morphemes]
    ends = list(accumulate([len(word.surface) for word in words]))
    if not isinstance(normalised.origins, range):
        ends = [normalised.origins[end] for end in ends]
    return Analysis(text, normalised, words, ends)


def in_a_row(sentences: Sequence[Analysis]) -> tuple[Analysis, list[int]]:
    """As the lines of one text, with the start of each. A line break is read as a full stop."""
    starts = list(accumulate([len(each.text) + 1 for each in sentences], initial=0))[:-1]
    stop = analyse("。").words
    words, ends = [], []
    for sentence, start in zip(sentences, starts, strict=True):
        words += sentence.words + stop
        ends += [start + end for end in (*sentence.ends, len(sentence.text) + 1)]
    text = "".join([f"{each.text}\n" for each in sentences])
    return Analysis(text, normalise(text), words, ends), starts


def look_up(surface: str) -> list[Word]:
    """Every dictionary entry spelled this way: 今日 gives きょう and こんにち."""
    return [_word(entry) for entry in dictionary().lookup(surface)]


def readings_of(word: Word) -> set[str]:
    """The readings of a word's dictionary form, without those of names that are spelled like it."""
    return {
        to_hiragana(entry.reading_form())
        for entry in dictionary().lookup(word.base)
        if (entry.normalized_form(), entry.dictionary_form()) == (word.lemma, word.base)
        and entry.part_of_speech()[:2] == word.pos[:2]
    }


@cache
def dictionary() -> Dictionary:
    # Of the stock plugins, one would normalise a second time, and one swallows kana in brackets: 彼(ばか).
    plugins = [
        {
            "class": "com.worksap.nlp.sudachi.ProlongedSoundMarkPlugin",
            "prolongedSoundMarks": ["ー", "-", "⁓", "〜", "〰"],
            "replacementSymbol": "ー",
        },
    ]
    return Dictionary(Config(inputTextPlugin=plugins))


@cache
def _tokenizer() -> Tokenizer:
    """It reads just what `Word.from_morpheme` needs, and serves one thread at a time."""
    return dictionary().tokenizer(
        fields={"surface", "pos", "normalized_form", "dictionary_form", "reading_form", "split_a"}
    )


def _word(morpheme: Morpheme) -> Word:
    return _words.get((morpheme.word_id(), morpheme.raw_surface())) or _learn(morpheme)


def _learn(morpheme: Morpheme) -> Word:
    if len(_words) >= MAX_CACHED_WORDS:
        _words.clear()
    word = Word.from_morpheme(morpheme, _word)
    _words[morpheme.word_id(), word.surface] = word
    return word
