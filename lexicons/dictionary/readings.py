"""Furigana, revised by what the dictionary knows. Offsets refer to the folded text."""

import gzip
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from analysis.furigana.alignment import align
from analysis.furigana.numerals import is_numeral
from analysis.furigana.usage import is_settled, joins
from analysis.scripts import has_kanji, to_hiragana
from analysis.words import Word, per_word
from lexicons.dictionary.bundled import kanji, words_written
from lexicons.dictionary.candidates import RUNS_CACHED, Candidate, Placed, Span
from lexicons.dictionary.entries import UNCOMMON, Source

COMPOUNDS_FILE = Path(__file__).with_name("compounds.tsv.gz")

_FEWEST_COMPOUNDS = 4
_MAJORITY = 0.7
_LONGEST_TAIL = 3
_UNVOICED = str.maketrans(
    "がぎぐげござじずぜぞだぢづでどばびぶべぼぱぴぷぺぽ", "かきくけこさしすせそたちつてとはひふへほはひふへほ"
)


def with_readings(text: str, path: list[Placed]) -> list[Placed]:
    """The path, with better ruby wherever the dictionary has it."""
    revised = path.copy()
    for index, (start, candidate) in enumerate(path):
        if candidate.has_kanji:
            before = path[index - 1][1].span.words[-1:] if index else ()
            after = path[index + 1][1].span.words[:1] if index + 1 < len(path) else ()
            span = candidate.span
            if len(span.words) != 1 or not is_settled(text, start, start + len(span.stem)):
                touching = any(map(_touches, before)), any(map(_touches, after))
                revised[index] = start, _revised(candidate, any(map(is_numeral, before)), *touching)
    return revised


def count_compounds(words: Iterable[tuple[str, str]]) -> list[str]:
    """From every spelling with its reading, the lines of a table: how a word is read when it ends a compound.

    会社 is がいしゃ there, and 道 is どう. A compound counts if its head is a word too, and is read as that word.
    """
    readings = defaultdict(list)
    for spelling, reading in words:
        readings[spelling].append(to_hiragana(reading))
    tails: dict[str, Counter[str]] = defaultdict(Counter)
    for spelling, (reading, *_) in readings.items():
        for cut in range(max(2, len(spelling) - _LONGEST_TAIL), len(spelling)):
            head, tail = spelling[:cut], spelling[cut:]
            if has_kanji(tail[0]) and tail in readings and not "ぁ" <= head[-1] <= "ゖ":
                heads = [each for each in readings.get(head, [to_hiragana(head)]) if reading.startswith(each)]
                tails[tail].update(reading.removeprefix(each) for each in heads[:1])
    return [
        f"{tail}\t{reading}"
        for tail, counts in sorted(tails.items())
        for reading, count in counts.most_common(1)
        if count >= max(_FEWEST_COMPOUNDS, _MAJORITY * counts.total())
    ]


@lru_cache(maxsize=RUNS_CACHED)
def _revised(candidate: Candidate, follows_number: bool, before: bool, after: bool) -> Candidate:
    """`before` and `after` say whether a word there makes a compound with it."""
    span = candidate.span
    reading = "" if _is_counted(span, follows_number) else _better_reading(candidate, before, after)
    ruby = align(span.form, reading) if reading else ()
    is_better = ruby and ruby[-1].end <= len(span.stem) and ruby != candidate.ruby
    return replace(candidate, ruby=ruby) if is_better else candidate


def _better_reading(candidate: Candidate, before: bool, after: bool) -> str:
    """Of the span's form; empty if the reading stands."""
    span, entry, said = candidate.span, candidate.entry, candidate.said
    word = span.words[0] if len(span.words) == 1 else None
    ends_compound = word and before and not span.endings and word.pos[0] != "接尾辞" and word.pos[1] != "固有名詞"
    if word and ends_compound and word.surface in _compounds():
        return _compounds()[word.surface]
    if entry is None or span.via not in ("surface", "base", "other"):
        return _by_characters(span.form) if has_kanji(said) and span.via == "surface" else ""
    readings = entry.readings_of(candidate.form)
    if has_kanji(said) or entry.source == Source.JMNEDICT:
        return readings[0]
    is_affix = word and word.pos[0] in ("接尾辞", "接頭辞") and (before or after or _is_listed(span.form, said))
    if is_affix or (word and len(word.surface) == 1 and (before or after)):
        return ""  # the sentences that the ranking learnt from have few such compounds
    if _unvoiced(said) not in map(_unvoiced, readings):
        return readings[0]
    if word is None:
        return "" if said in readings else readings[0]
    is_rare = all(each.rank == UNCOMMON for each in entry.readings if to_hiragana(each.text) == said)
    return readings[0] if said in readings and (is_rare or (len(span.form) > 1 and not span.endings)) else ""


def _is_listed(form: str, reading: str) -> bool:
    return any(reading in entry.readings_of(entry.forms.get(form, entry.readings[0])) for entry in words_written(form))


def _is_counted(span: Span, follows_number: bool) -> bool:
    """Numbers and their counters have rules of their own, which know more than the dictionary's lists."""
    if len(span.words) > 1 and not is_numeral(span.words[0]):
        return any(character.isdigit() for character in span.form)
    if span.words and is_numeral(span.words[0]):
        return len(span.words) <= 2 or any(character.isdigit() for character in span.form)
    return follows_number


@per_word
def _touches(neighbour: Word) -> bool:
    return joins(neighbour) and neighbour.pos[2] != "助数詞"


def _by_characters(text: str) -> str:
    """A word that no dictionary has is most likely read with the Chinese readings of its kanji."""
    found = [kanji(character) if has_kanji(character) else None for character in text]
    sounds = [
        (each.on + each.kun or [""])[0] if each else character for each, character in zip(found, text, strict=True)
    ]
    return to_hiragana("".join(sound.strip("-").partition(".")[0] for sound in sounds))


def _unvoiced(reading: str) -> str:
    return reading[:1].translate(_UNVOICED) + reading[1:]


@cache
def _compounds() -> dict[str, str]:
    return dict(line.split("\t") for line in gzip.decompress(COMPOUNDS_FILE.read_bytes()).decode().splitlines())
