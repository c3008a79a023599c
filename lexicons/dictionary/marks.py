"""What `training` learns from: texts in which some words are marked with their entry and their sense."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from analysis.furigana.alignment import Ruby, align, beside_authors
from analysis.furigana.annotate import furigana
from analysis.inflection import phrases
from analysis.normalise import normal_form
from analysis.scripts import has_kanji, is_kana, to_hiragana
from analysis.tokens import analyse
from analysis.words import Word
from lexicons.dictionary.bundled import word, words_written
from lexicons.dictionary.entries import Entry
from lexicons.dictionary.translation import gloss_key, possible_keys
from lexicons.dictionary.usage import plainly_meant

_MARKUP = re.compile(r"\{(.+?)=([^:}]+):?([^:}]*):?(\d*)\}")
_EMPTY_ENGLISH = frozenset(
    "be do have get one one's oneself someone something a an the it of to in on for with".split()
)
_RESPELLED = {"之": 1469800, "ん": 2139720, "か如何か": 2087300}
"""Frequent headwords that name another entry, or none, in the bundled edition."""
_FEWEST_TE_FORMS, _MOSTLY = 3, 0.8
_MOST_USES = 120
_MOST_HOMOPHONE_USES = 6
_LONGEST_HOMOPHONE_TEXT = 24


class Mark(NamedTuple):
    start: int
    end: int
    entries: tuple[Entry, ...]
    """Several where the headword does not tell them apart, and none where the dictionary lacks it."""
    sense: int | None = None
    is_guess: bool = False
    """Whether it was made from the kanji alone, so that the word may be a piece of an idiom."""


class MarkedText(NamedTuple):
    text: str
    """Folded."""
    marks: list[Mark]


def marked_by_people(row: dict[str, Any]) -> MarkedText:
    """A row has "text" and "words", each with "start", "surface", "headword", "reading", "entry" and "sense"."""
    text, marks = row["text"], []
    for each in row["words"]:
        numbered = word(each["entry"] or _RESPELLED.get(each["headword"], 0))
        entries = (numbered,) if numbered else _entries_meant(each["headword"], each["reading"] or "")
        start, end = (len(normal_form(text[: each["start"] + length])) for length in (0, len(each["surface"])))
        marks.append(Mark(start, end, entries, each["sense"]))
    return MarkedText(normal_form(text), marks)


def marked_by_kanji(text: str) -> MarkedText:
    """Kanji and a reading mostly leave one entry."""
    analysis = analyse(text := normal_form(text))
    meant = ((phrase, plainly_meant(phrase.head)) for phrase in phrases(analysis) if _is_plain(phrase.head))
    return MarkedText(
        text, [Mark(phrase.start, phrase.end, (entry,), is_guess=True) for phrase, entry in meant if entry]
    )


def own_examples() -> Iterator[MarkedText]:
    for line in Path(__file__).with_name("examples.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            marks = []
            while found := _MARKUP.search(line):
                surface, headword, reading, sense = found.groups()
                line = line[: found.start()] + surface + line[found.end() :]
                entries = _entries_meant(headword, reading)
                marks.append(Mark(found.start(), found.start() + len(surface), entries, int(sense or 0) or None))
            plain = marked_by_kanji(line)
            others = [each for each in plain.marks if all(each.end <= m.start or m.end <= each.start for m in marks)]
            yield MarkedText(plain.text, sorted(marks + others, key=lambda mark: mark.start))


def in_kana(marked: MarkedText, spaced: bool) -> MarkedText:
    """Without kanji, and perhaps with spaces between phrases, as a beginner's page would have it."""
    analysis = analyse(marked.text)
    known = [piece for mark in marked.marks for piece in _ruby_of(marked.text, mark)]
    ruby = [
        each for each in known + beside_authors(furigana(analysis), known) if has_kanji(marked.text[slice(*each[:2])])
    ]
    readings = {piece.start: piece.reading for piece in ruby}
    inside = {offset for piece in ruby for offset in range(piece.start + 1, piece.end)}
    spaces = {
        after.start
        for before, after in pairwise(analysis.tokens() if spaced else ())
        if before.word.pos[0] in ("助詞", "連体詞", "副詞") and after.word.pos[0] not in ("助詞", "助動詞", "補助記号")
    }.difference(*(range(mark.start + 1, mark.end) for mark in marked.marks))
    text, starts, ends = "", {}, {}
    for offset, character in enumerate(marked.text):
        if offset not in inside:
            text += " " * (offset in spaces)
            starts[offset] = len(text)
            text += readings.get(offset, character)
        if offset + 1 not in inside:
            ends[offset + 1] = len(text)
    kept = [mark for mark in marked.marks if mark.start in starts and mark.end in ends]
    return MarkedText(text, [mark._replace(start=starts[mark.start], end=ends[mark.end]) for mark in kept])


def with_homophones(texts: Iterable[MarkedText]) -> Iterator[MarkedText]:
    """A few short texts for each native word that sounds like another: 拭く, 雲."""
    uses: Counter[Entry] = Counter()
    for marked in texts:
        single = [mark.entries[0] for mark in marked.marks if sum(map(has_kanji, marked.text[slice(*mark[:2])])) == 1]
        wanted = [entry for entry in single if entry.is_common and uses[entry] < _MOST_HOMOPHONE_USES]
        wanted = [
            entry for entry in wanted if sum(each.is_common for each in words_written(entry.readings[0].text)) > 1
        ]
        if wanted and len(marked.text) <= _LONGEST_HOMOPHONE_TEXT:
            uses.update(single)
            yield marked


def with_senses(texts: Iterable[tuple[MarkedText, str]]) -> Iterator[MarkedText]:
    """Each word with the sense whose gloss the English translation has. One that fits several is left out."""
    uses: Counter[Entry] = Counter()
    for marked, english in texts:
        marks = [each for each in marked.marks if _can_be_told(each.entries[0]) and uses[each.entries[0]] < _MOST_USES]
        uses.update(mark.entries[0] for mark in marks)
        told = [(mark, list(_senses_in(mark.entries[0], english))) for mark in marks]
        marks = [mark._replace(sense=next(iter(senses), None)) for mark, senses in told if len(senses) < 2]
        if any(mark.sense for mark in marks):
            yield MarkedText(marked.text, marks)


def renumbered(texts: list[MarkedText], translations: dict[str, str]) -> list[MarkedText]:
    """People numbered the senses by a later edition. Where the translations agree on another sense, it has moved."""
    votes: dict[tuple[Entry, int], Counter[int]] = defaultdict(Counter)
    for marked in texts:
        for mark in marked.marks:
            if mark.sense and mark.sense > 1 and mark.entries and marked.text in translations:
                votes[mark.entries[0], mark.sense].update(_senses_in(mark.entries[0], translations[marked.text]))
    moved = {
        (entry, marked): number
        for (entry, marked), counts in votes.items()
        for number, count in counts.most_common(1)
        if count > 2 * counts[marked] + 1
        and not any(each.number == marked and each.is_auxiliary for each in entry.senses)
    } | dict(_moved_auxiliaries(texts))

    def mend(mark: Mark) -> Mark:
        return mark._replace(sense=moved.get((mark.entries[0], mark.sense or 0), mark.sense)) if mark.entries else mark

    return [MarkedText(marked.text, list(map(mend, marked.marks))) for marked in texts]


def _moved_auxiliaries(texts: list[MarkedText]) -> Iterator[tuple[tuple[Entry, int], int]]:
    """A number that all but always follows a te-form is that of the auxiliary sense, which no translation shows."""
    follows: dict[tuple[Entry, int], list[bool]] = defaultdict(list)
    for text, marks in texts:
        for mark in marks:
            if mark.sense and mark.sense > 1 and mark.entries:
                follows[mark.entries[0], mark.sense].append(text.endswith(("て", "で"), 0, mark.start))
    for (entry, number), each in follows.items():
        auxiliary = [sense.number for sense in entry.senses if sense.is_auxiliary]
        if auxiliary and number not in auxiliary and sum(each) >= max(_FEWEST_TE_FORMS, _MOSTLY * len(each)):
            yield (entry, number), auxiliary[0]


def _is_plain(word: Word) -> bool:
    """Names are not entries, and imperatives such as 下さい have their own."""
    return word.pos[2] != "人名" and not word.pos[5].startswith("命令形")


def _can_be_told(entry: Entry) -> bool:
    """A translation shows "make", but hardly "do": it would speak for every sense of する but the first."""
    return len(entry.senses) > 1 and set(gloss_key(entry.senses[0].glosses[0]).split()) - _EMPTY_ENGLISH != set()


def _senses_in(entry: Entry, english: str) -> Iterator[int]:
    said = {key for each in gloss_key(english).split() for key in _keys(each)}
    for sense in entry.senses:
        glosses = (set(gloss_key(gloss).split()) - _EMPTY_ENGLISH for gloss in sense.glosses if not gloss.isupper())
        if not sense.is_out_of_use and any(words and words <= said for words in glosses):
            yield sense.number


_keys = cache(possible_keys)


def _ruby_of(text: str, mark: Mark) -> list[Ruby]:
    """For a word that stands in its dictionary form: the mark knows its reading better than Sudachi does."""
    surface = text[mark.start : mark.end]
    if len(mark.entries) != 1 or not (form := mark.entries[0].forms.get(surface)):
        return []
    return [piece.moved(mark.start) for piece in align(surface, mark.entries[0].readings_of(form)[0])]


def _entries_meant(headword: str, reading: str) -> tuple[Entry, ...]:
    """A headword is an entry's first spelling, or its reading if it has none. A reading is given only where needed."""
    headword, reading = normal_form(headword), to_hiragana(reading)
    entries = words_written(headword)
    preferences: list[Callable[[Entry], bool]] = [
        lambda entry: reading in [to_hiragana(each.text) for each in entry.readings],
        lambda entry: not is_kana(headword) or not entry.spellings or entry.senses[0].usually_kana,
        lambda entry: entry.is_common,
        lambda entry: normal_form((entry.spellings or entry.readings)[0].text) == headword,
    ]
    for is_preferred in preferences:
        entries = tuple(filter(is_preferred, entries)) or entries
    return entries
