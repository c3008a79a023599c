"""Names and numbers, which JMdict leaves out."""

from collections.abc import Iterator
from itertools import takewhile

from analysis.furigana.numerals import in_digits, is_numeral
from analysis.scripts import is_kana, to_hiragana
from analysis.tokens import look_up
from analysis.words import Word
from lexicons.dictionary.bundled import names_written
from lexicons.dictionary.candidates import Candidate, Lattice, Span
from lexicons.dictionary.entries import Entry, Form, Sense, Source

_KINDS = {"姓": "surname", "名": "given name", "人名": "person", "地名": "place name"}
_MOST_PIECES = 5
_SHORTEST_JOINED = 3
_NOUNS = ("名詞", "接尾辞", "接頭辞")
_TO_PLACES = ("へ", "まで", "に着", "に到着", "に行", "に向か", "に住", "行き", "発", "を出発")


def with_names(lattice: Lattice, path: list[Candidate]) -> Iterator[Candidate]:
    """The path, with JMnedict's entry for each name, and the pieces of a long name joined: 相模国, 桜田門."""
    index = 0
    has_names = any(unit.pos[1] == "固有名詞" for word in lattice.words for unit in (word, *word.parts))
    while index < len(path):
        joined = _joined(lattice, path[index : index + _MOST_PIECES]) if has_names else None
        count, candidate = joined or (1, path[index])
        yield candidate if candidate.entry else Candidate(candidate.span, _listed(lattice, candidate.span))
        index += count


def derived_entry(span: Span, said: str) -> Entry | None:
    """For a number, or a name that JMnedict lacks."""
    word = span.words[0]
    if is_numeral(word) and (digits := in_digits(span.form)):
        sense = Sense(1, (digits,), ("numeric",))
    elif word.pos[1] == "固有名詞":
        sense = Sense(1, (), ("name",), (_kind(word),))
    else:
        return None
    return Entry(None, (Form(span.form),), (Form(said),), (sense,), Source.DERIVED)


def _joined(lattice: Lattice, following: list[Candidate]) -> tuple[int, Candidate] | None:
    """The longest run of nouns, with a name among them, that JMnedict has."""
    pieces = list(takewhile(lambda each: each.span.words and each.span.words[-1].pos[0] in _NOUNS, following))
    for count in range(len(pieces), 1, -1):
        words = tuple(word for each in pieces[:count] for word in each.span.words)
        start, end = pieces[0].span.start, pieces[count - 1].span.end
        if end - start >= _SHORTEST_JOINED and any(word.pos[1] == "固有名詞" for word in words):
            span = Span(start, end, lattice.text[start:end], "surface", words)
            if names := names_written(span.form):
                said = lattice.reading(span)
                return count, Candidate(span, max(names, key=lambda name: _likeness(name, said)))
    return None


def _listed(lattice: Lattice, span: Span) -> Entry | None:
    """Read as Sudachi reads it. Katakana that neither Sudachi nor JMdict knows is often a name too."""
    word = span.words[0]
    if word.pos[1] != "固有名詞":
        names = (
            names_written(span.form) if word.pos[0] == "名詞" and len(span.form) > 1 and not is_numeral(word) else ()
        )
        return next((name for name in names if lattice.reading(span) in _sounds(name)), None)
    said = lattice.reading(span)
    if word.pos[2] == "人名" and lattice.text.startswith(_TO_PLACES, span.end):
        word = next((each for each in look_up(word.surface) if each.pos[2] == "地名"), word)
        said = word.reading
    alike = [name for name in names_written(span.form) if is_kana(span.form) or said in _sounds(name)]
    return max(alike, key=lambda name: _kind(word) in name.senses[0].notes, default=None)


def _likeness(name: Entry, said: str) -> int:
    return max(sum(first == second for first, second in zip(sound, said, strict=False)) for sound in _sounds(name))


def _kind(word: Word) -> str:
    return _KINDS.get(word.pos[3]) or _KINDS.get(word.pos[2], "name")


def _sounds(name: Entry) -> list[str]:
    return [to_hiragana(each.text) for each in name.readings]
