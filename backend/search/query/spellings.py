"""How the corpus may write what was typed in kana, which Sudachi cuts badly: it makes と|しょ|かん of としょかん."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, product
from typing import NamedTuple

from analysis.furigana.counters import counted_forms
from analysis.scripts import HIRAGANA, has_kanji, is_kana, to_hiragana
from analysis.sentences import Span
from analysis.sounds import short_sound, sound
from analysis.tokens import Analysis, analyse, look_up
from backend.search.query.inflection import is_one_word
from backend.search.query.model import CorpusWord, Vocabularies

SHORTEST_WORD = 3
"""Shorter readings turn up inside any run of kana, and Sudachi finds those by itself."""
LONGEST_WORD = 16

MAX_SPELLINGS = 12
_LONGEST_SEGMENTED = 60
_LIGHTEST = 0.2
_DOMINANT = 20
"""Kana that the corpus writes this many times as often as a homophone means just itself: する is not 剃る.

Any other homophone must be this many times rarer again to be left out."""
_OKURIGANA = re.compile(f"[{HIRAGANA}]+$")


def forward_matches(kana: str, is_word: Callable[[str], bool]) -> list[Span]:
    """From the left, the longest known word at each point."""
    spans, start = [], 0
    while start < len(kana):
        ends = range(min(len(kana), start + LONGEST_WORD), start + SHORTEST_WORD - 1, -1)
        end = next((end for end in ends if is_word(kana[start:end])), None)
        if end:
            spans.append((start, end))
        start = end or start + 1
    return spans


def backward_matches(kana: str, is_word: Callable[[str], bool]) -> list[Span]:
    mirrored = forward_matches(kana[::-1], lambda piece: is_word(piece[::-1]))
    return [(len(kana) - end, len(kana) - start) for start, end in reversed(mirrored)]


def pieces(kana: str) -> set[str]:
    """All that either direction may ask about."""
    return {
        kana[start:end]
        for start in range(len(kana))
        for end in range(start + SHORTEST_WORD, min(len(kana), start + LONGEST_WORD) + 1)
    }


class Spelling(NamedTuple):
    text: str
    weight: float
    terms: tuple[str, ...] = ()
    """Set for a word of the corpus, which alone might be cut differently than it was there."""


def word_spellings(kana: str, lexicon: Vocabularies, *, any_length: bool = False) -> list[Spelling]:
    """Single words that are read this way, in any of their forms: かって gives 勝手, 買って and 勝って.

    With `any_length`, long and short vowels are not told apart.
    """
    kana = to_hiragana(kana)
    if len(kana) > LONGEST_WORD:
        return []
    key = short_sound if any_length else sound
    bases = {entry.base for end in range(1, len(kana) + 1) for entry in look_up(kana[:end]) if entry.pos[4] != "*"}
    known = lexicon.sounding_like(map(short_sound, {kana, *bases}))
    found = [
        (Spelling(word.written, 1, word.terms), pages)
        for word, pages in known.get(short_sound(kana), [])
        if key(word.reading) == key(kana)
    ]
    verbs = [
        each for base in sorted(bases - {kana}) for each in known.get(short_sound(base), []) if each.word.conjugates
    ]
    # Whoever types かさ means 傘, and not the start of 貸さない.
    found += [each for each in _conjugated(kana, verbs) if not (found and _is_unfinished(each[0].text))]
    as_typed = max((pages for spelling, pages in found if spelling.text == kana), default=0)
    most = max([1, *(pages for _, pages in found)])
    fewest = max(as_typed, most / _DOMINANT) / _DOMINANT
    found = [(spelling, pages) for spelling, pages in found if max(pages, 0.5) >= fewest]
    weighted = [spelling._replace(weight=max(_LIGHTEST, (pages / most) ** 0.5)) for spelling, pages in found]
    counted = [Spelling(text, 1) for text in counted_forms(kana)]
    return sorted([*weighted, *counted], key=lambda spelling: -spelling.weight)[:MAX_SPELLINGS]


def phrase_spellings(typed: Analysis, lexicon: Vocabularies) -> list[Spelling]:
    """A phrase with its kana words put into kanji, as Sudachi cuts it and by maximum matching."""
    text = typed.normalised.text
    if len(text) > _LONGEST_SEGMENTED:
        return []
    cuts = [[(t.start, t.end) for t in typed.tokens() if t.word.is_content and is_kana(t.word.surface)]]
    asked = {text[start:end] for start, end in cuts[0]} | (pieces(text) if is_kana(text) else set())
    known = lexicon.sounding_like(map(short_sound, asked)) if asked else {}

    def homophones(piece: str) -> list[str]:
        words = (word for word, _ in known.get(short_sound(piece), []) if sound(word.reading) == sound(piece))
        return list(dict.fromkeys(word.written for word in words if word.written != piece))[:3]

    def is_meant_as_typed(piece: str) -> bool:
        """The corpus has it so, and it is katakana or has no commoner homophone: マルタ is not 丸太."""
        written = [word.written for word, _ in known.get(short_sound(piece), [])]
        return piece in (written[:1] if piece == to_hiragana(piece) else written)

    settled = [] if is_kana(text) else list(filter(is_meant_as_typed, asked))
    if is_kana(text):
        cuts += [
            matches(text, lambda piece: bool(homophones(piece))) for matches in (forward_matches, backward_matches)
        ]
    rewritten = {
        spelling: len(analyse(spelling).words)
        for spans in cuts
        for spelling in _rewritten(text, {span: homophones(text[slice(*span)]) for span in spans})
        if spelling != text
    }
    # A rewrite that falls into more pieces than the original has cut through a word.
    best = sorted((each for each in rewritten if rewritten[each] <= len(typed.words)), key=rewritten.__getitem__)
    weighted = [Spelling(each, 1 if all(piece in each for piece in settled) else _LIGHTEST) for each in best]
    return sorted(weighted, key=lambda spelling: -spelling.weight)[:MAX_SPELLINGS]


def _rewritten(text: str, choices: dict[Span, list[str]]) -> Iterator[str]:
    slots, position = [], 0
    for (start, end), words in choices.items():
        slots += [[text[position:start]], [*words, text[start:end]]]
        position = end
    return map("".join, islice(product(*slots, [text[position:]]), MAX_SPELLINGS))


def _is_unfinished(conjugated: str) -> bool:
    """Whether it ends in a stem, or in a curt form that sounds like one: 貸さ, 痛, 来れい."""
    last = analyse(conjugated).words[-1]
    is_final = last.pos[5].startswith(("*", "終止形", "連体形"))
    return not (is_final or last.surface.endswith(("う", "く", "たら", "だら")))


def _conjugated(kana: str, verbs: Iterable[CorpusWord]) -> Iterator[tuple[Spelling, float]]:
    """Put each verb's kanji before the typed ending, and keep it if Sudachi reads that back as typed."""
    for word, pages in verbs:
        okurigana = len(word.written) - len(_OKURIGANA.sub("", word.written))
        if has_kanji(word.written) and okurigana:
            text = word.written[:-okurigana] + kana[len(word.reading) - okurigana :]
            words = analyse(text).words
            if is_one_word(words) and words[0].pos[4] != "*" and "".join(each.reading for each in words) == kana:
                yield Spelling(text, 1), pages
