"""Names and numbers, which JMdict leaves out."""

import re
from dataclasses import replace
from functools import lru_cache

from analysis.furigana.numerals import in_digits, is_numeral
from analysis.normalise import normal_form
from analysis.scripts import is_kana, to_hiragana
from analysis.tokens import look_up
from analysis.words import Word
from lexicons.dictionary.bundled import names_written
from lexicons.dictionary.candidates import RUNS_CACHED, Candidate, Placed, Span, ruby_of
from lexicons.dictionary.entries import Entry, Form, Sense, Source

_KINDS = {"姓": "surname", "名": "given name", "人名": "person", "地名": "place name"}
_MOST_PIECES = 5
_SHORTEST_JOINED = 3
_NOUNS = ("名詞", "接尾辞", "接頭辞")
_NOUNS_WITH_A_NAME = re.compile("(?<![nN])(?=n*N)[nN]{2,}")
_TO_PLACES = ("へ", "まで", "に着", "に到着", "に行", "に向か", "に住", "行き", "発", "を出発")


def with_names(text: str, path: list[Placed]) -> list[Placed]:
    """The path, with JMnedict's entry for each name, and the pieces of a long name joined: 相模国, 桜田門."""
    shapes = "".join([_shape(candidate) for _, candidate in path])
    for first, stop in reversed([run.span() for run in _NOUNS_WITH_A_NAME.finditer(shapes)]):
        joined = _joined(tuple(candidate for _, candidate in path[first:stop]))
        path = [*path[:first], *((path[first][0] + offset, each) for offset, each in joined), *path[stop:]]
    return [
        (start, each if each.entry else _listed(each, text.startswith(_TO_PLACES, start + each.length)))
        for start, each in path
    ]


def derived_remark(span: Span) -> str | None:
    """What can be said of a word without an entry: the digits of a number, or what kind of name it is."""
    word = span.words[0]
    return (is_numeral(word) and in_digits(span.form)) or (_kind(word) if word.pos[1] == "固有名詞" else None)


def derived_entry(spelling: str, reading: str, remark: str) -> Entry:
    is_name = remark in (*_KINDS.values(), "name")
    sense = Sense(1, (), ("name",), (remark,)) if is_name else Sense(1, (remark,), ("numeric",))
    return Entry(None, (Form(normal_form(spelling)),), (Form(reading),), (sense,), Source.DERIVED)


@lru_cache(maxsize=RUNS_CACHED)
def _shape(candidate: Candidate) -> str:
    """N for a noun with a name in it, and n for any other."""
    words = candidate.span.words
    if not words or words[-1].pos[0] not in _NOUNS:
        return " "
    return "N" if any(word.pos[1] == "固有名詞" for word in words) else "n"


@lru_cache(maxsize=20_000)
def _joined(nouns: tuple[Candidate, ...]) -> list[Placed]:
    """From the left, each longest run with a name in it that JMnedict has."""
    path, offset, index = [], 0, 0
    while index < len(nouns):
        runs = (nouns[index:stop] for stop in range(min(index + _MOST_PIECES, len(nouns)), index + 1, -1))
        count, candidate = next(((len(run), name) for run in runs if (name := _as_name(run))), (1, nouns[index]))
        path.append((offset, candidate))
        offset, index = offset + candidate.length, index + count
    return path


def _as_name(pieces: tuple[Candidate, ...]) -> Candidate | None:
    text = "".join([each.span.text for each in pieces])
    if len(text) < _SHORTEST_JOINED or "N" not in map(_shape, pieces) or not (names := names_written(text)):
        return None
    span = Span(text, text, "surface", tuple(word for each in pieces for word in each.span.words))
    said = Candidate(span, None, ruby := ruby_of(pieces)).said
    return Candidate(span, max(names, key=lambda name: _likeness(name, said)), ruby)


@lru_cache(maxsize=RUNS_CACHED)
def _listed(candidate: Candidate, leads_to_a_place: bool) -> Candidate:
    """Read as Sudachi reads it. Katakana that neither Sudachi nor JMdict knows is often a name too."""
    span, word = candidate.span, candidate.span.words[0]
    if word.pos[1] != "固有名詞":
        may_be_name = word.pos[0] == "名詞" and len(span.form) > 1 and not is_numeral(word)
        names = names_written(span.form) if may_be_name else ()
        entry = next((name for name in names if candidate.said in _sounds(name)), None)
    else:
        said = candidate.said
        if word.pos[2] == "人名" and leads_to_a_place:
            word = next((each for each in look_up(word.surface) if each.pos[2] == "地名"), word)
            said = word.reading
        alike = [name for name in names_written(span.form) if is_kana(span.form) or said in _sounds(name)]
        entry = max(alike, key=lambda name: _kind(word) in name.senses[0].notes, default=None)
    return replace(candidate, entry=entry) if entry else candidate


def _likeness(name: Entry, said: str) -> int:
    return max(sum(first == second for first, second in zip(sound, said, strict=False)) for sound in _sounds(name))


def _kind(word: Word) -> str:
    return _KINDS.get(word.pos[3]) or _KINDS.get(word.pos[2], "name")


def _sounds(name: Entry) -> list[str]:
    return [to_hiragana(each.text) for each in name.readings]
