"""Search terms: the shortest units of a text, each in one standard form.

A text is stored as one string of terms between spaces, " 海 で 泳ぐ た 。 \\n ", where a newline ends a sentence.
Matching a phrase is then a substring search, and no page is tokenised again at query time.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from itertools import chain
from typing import NamedTuple

import numpy as np

from analysis.scripts import KANJI, KATAKANA
from analysis.sentences import Span
from analysis.sounds import modern_kana
from analysis.tokens import Analysis, analyse
from analysis.word_tables import WordTable
from analysis.words import Word, per_word

ANALYSER_VERSION = f"1-{version('sudachidict-core')}"
"""Raise the first part when the terms of some text change: every page is then analysed and indexed again."""

SENTENCE_END = "\n"
PASSAGE_LENGTH = 1000
"""In characters of terms, which is about 550 of text."""

NOUN_END = f"[{KANJI}{KATAKANA}ーa-z]"
"""A term that ends so is taken for a noun."""

_NOUN = re.compile(f" ([^ ]*+)(?<={NOUN_END})")
_COMPOUND = re.compile(f" ((?:[^ ]*+(?<={NOUN_END}) )+)")
_OFFSET = np.dtype("<u4")
_MAX_TERM_LENGTH = 60
_JOINERS = " ・　\t\r\n"
_HISTORICAL = re.compile("[ぁ-ん]*(?:[ぁ-ん][はひふへほ]|[ゐゑぢづ]|くわ|[かさたなやらせけて]う)[ぁ-ん]*")
_NUMERALS = {kanji: str(value) for value, kanji in enumerate("一二三四五六七八九十", 1)}
# Sudachi leaves these apart, or picks between them by context, which a short query lacks.
_SAME_WORD = {"無い": "ない", "事": "こと", "物": "もの", "様": "よう", "おく": "置く", **_NUMERALS}
_SPELLED_OUT = {
    "てる": ("て", "居る"),
    "とる": ("て", "居る"),
    "とく": ("て", "置く"),
    "てく": ("て", "行く"),
    "ちゃう": ("て", "仕舞う"),
    "ちまう": ("て", "仕舞う"),
    "たげる": ("て", "上げる"),
    "ず": ("ない",),
}
# Forms of auxiliaries and particles that learners meet as grammar of their own.
_BY_SURFACE = {
    **{form: (form,) for form in "で に な なら たら ましょう でしょう だろう".split()},
    "だら": ("たら",),
    "じゃ": ("で", "は"),
    "ちゃ": ("て", "は"),
    "なきゃ": ("ない", "ば"),
    "なけりゃ": ("ない", "ば"),
}


class Terms(NamedTuple):
    string: str
    packed_ends: bytes = b""
    """Where each term ends in the text."""

    @property
    def ends(self) -> memoryview:
        return memoryview(self.packed_ends).cast("B").cast("I")

    def sentence_around(self, position: int) -> Span:
        """The stretch of `string`, from space to space, of the sentence at `position`."""
        return self.string.rfind(SENTENCE_END, 0, position) + 1, self.string.find(SENTENCE_END, position) + 1

    def text_spans(self, text: str, stretches: Iterable[Span]) -> list[Span]:
        """Where stretches of `string`, each from one space to another and in rising order, stand in the text."""
        ends, count, spans = self.ends, self.string.count, []
        position = index = 0
        for first, last in stretches:
            index += count(" ", position, position := first)
            start, end = ends[index - 1] if index else 0, ends[index + count(" ", first, last) - 1]
            if start == end and start:  # the tail of a contraction has no characters of its own
                start = ends[owner - 1] if (owner := bisect_left(ends, end)) else 0
            spans.append((end - len(text[start:end].lstrip(_JOINERS)), end))
        return spans

    def on_boundaries(self, text: str, start: int, end: int) -> bool:
        """Whether a span of the text is made of whole terms."""
        ends = self.ends
        before, last = bisect_left(ends, start + 1), bisect_left(ends, end)
        gap = text[ends[before - 1] if before else 0 : start]
        return last < len(ends) and ends[last] == end and not gap.strip(_JOINERS)


def terms_of(analysis: Analysis) -> Terms:
    if not analysis.words:
        return Terms(" ")
    strings, tails = _PLACED_TERMS.rows(analysis).T.tolist()
    for _, end in analysis.sentences:
        last_word = bisect_left(analysis.ends, end)
        strings[last_word] += f"{SENTENCE_END} "
        tails[last_word] += b"\0"
    counts = np.fromiter(map(len, tails), np.intp, len(tails))
    ends = np.fromiter(analysis.ends, np.intp).repeat(counts) - np.frombuffer(b"".join(tails), np.uint8)
    # A compound written in fewer characters than it normalises to (㍿) would reach back before its start.
    return Terms(" " + "".join(strings), np.maximum.accumulate(np.maximum(ends, 0)).astype(_OFFSET).tobytes())


def word_terms(words: Iterable[Word]) -> tuple[str, ...]:
    return tuple(chain.from_iterable(map(_own_terms, words)))


def distinct_terms(texts: Iterable[str]) -> list[str]:
    """The terms of some words or phrases, each once, in order."""
    return list(dict.fromkeys(term for text in texts for term in word_terms(analyse(text).words)))


def nouns_in(string: str) -> list[str]:
    """Of stored terms, as far as their spelling shows. The text need not be analysed again."""
    return _NOUN.findall(string)


def compounds_in(string: str) -> list[str]:
    """The same as runs of nouns, each term followed by its space."""
    return _COMPOUND.findall(string)


def passages(string: str) -> Iterator[Span]:
    """Cut stored terms into stretches of whole sentences, so that a long page is ranked by its best part."""
    start = 0
    while start < len(string) - 1:
        end = passage_end(string, start)
        yield start, end
        start = end


def passage_end(string: str, start: int) -> int:
    if len(string) - start < 1.5 * PASSAGE_LENGTH:
        return len(string)
    return string.find(SENTENCE_END, start + PASSAGE_LENGTH) + 1 or len(string)


@per_word
def _placed_terms(word: Word) -> tuple[str, bytes]:
    """The word's terms, each followed by a space; and for each, how many of the word's characters come after it."""
    string, tails, left = "", bytearray(), len(word.surface)
    for part in word.parts or (word,):
        left -= len(part.surface)
        for term in _unit_terms(part):
            string += f"{term} "
            tails.append(min(left, 255))
    return string, bytes(tails)


@per_word
def _own_terms(word: Word) -> list[str]:
    return _placed_terms(word)[0].split()


_PLACED_TERMS = WordTable(_placed_terms, 2, object)
"""For whole pages. A query's few words are quicker to look up one by one."""


def _unit_terms(unit: Word) -> tuple[str, ...]:
    if not unit.surface.strip(_JOINERS):
        return ()
    if unit.surface == "で" and unit.pos[1] == "接続助詞":  # 読んで
        return ("て",)
    if unit.pos[0] in ("助動詞", "助詞") and (terms := _SPELLED_OUT.get(unit.lemma) or _BY_SURFACE.get(unit.surface)):
        return terms
    lemma = _modern_lemma(unit) if unit.pos[0] == "名詞" and _HISTORICAL.fullmatch(unit.lemma) else unit.lemma
    term = "".join(_SAME_WORD.get(lemma, lemma).lower().split())[:_MAX_TERM_LENGTH]
    return (term,) if term else ()


def _modern_lemma(unit: Word) -> str:
    words = analyse(modern_kana(unit.lemma)).words
    return words[0].lemma if len(words) == 1 and words[0].is_known else unit.lemma
