"""The readings under which a word should be found."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from analysis.furigana.usage import everyday_reading
from analysis.scripts import is_kana
from analysis.terms import word_terms
from analysis.tokens import look_up
from analysis.words import MAX_CACHED_WORDS, Word, per_word

_MAX_LENGTH = 20
_RARER = 100
"""How much less a reading counts that the dictionary merely allows: 上 is seldom かみ."""


class Headword(NamedTuple):
    """A word in its dictionary form, with one reading."""

    written: str
    reading: str
    terms: tuple[str, ...]
    conjugates: bool


class WordTally:
    """Counts the pages that use each word. A word is reported when it is new, and then each time its count doubles."""

    def __init__(self) -> None:
        self._waiting: Counter[Word] = Counter()
        self._reported: dict[Word, int] = {}

    def count(self, pages: Iterable[set[Word]]) -> Counter[Headword]:
        if len(self._reported) > MAX_CACHED_WORDS:
            self._waiting.clear()
            self._reported.clear()
        seen: set[Word] = set()
        for words in pages:
            self._waiting.update(words)
            seen |= words
        report: Counter[Headword] = Counter()
        for word in seen:
            if self._waiting[word] >= (reported := self._reported.get(word, 0)):
                more = self._waiting.pop(word)
                self._reported[word] = reported + more
                for headword, is_usual in headwords(word):
                    report[headword] += more if is_usual else more // _RARER
        return report


@per_word
def headwords(word: Word) -> tuple[tuple[Headword, bool], ...]:
    """For the word and its parts, every reading of that spelling, and whether it is a usual one."""
    terms = word_terms([word])
    if not terms or len(word.base) > _MAX_LENGTH or not any(map(str.isalpha, word.base)):
        return ()
    conjugates = word.pos[0] in ("動詞", "形容詞")
    allowed = {entry.reading for entry in look_up(word.base) if _same_word(entry, word)}
    if word.surface == word.base:
        usual = {word.reading, everyday_reading(word)}  # Sudachi reads 私 as わたくし
    else:
        usual = {reading for reading in allowed if reading[:1] == word.reading[:1]} or allowed
    own = [
        (Headword(word.base, each, terms, conjugates), each in usual)
        for each in sorted(allowed | usual)
        if is_kana(each)
    ]
    return (*own, *(headword for part in word.parts for headword in headwords(part)))


def _same_word(entry: Word, word: Word) -> bool:
    """A name spelled like a common word has readings that nobody means by that word."""
    return entry.lemma == word.lemma and entry.base == entry.surface and entry.pos[:2] == word.pos[:2]
