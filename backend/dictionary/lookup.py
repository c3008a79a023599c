"""What the word at one place in a text means."""

from collections.abc import Iterator
from dataclasses import dataclass
from os.path import commonprefix
from typing import NamedTuple

from analysis.furigana.annotate import furigana, spoken
from analysis.inflection import Inflection, Phrase, phrases
from analysis.normalise import fold
from analysis.scripts import has_kanji, to_hiragana
from analysis.tokens import Analysis, analyse
from analysis.words import Word
from backend.dictionary.entries import Definition, definitions_of
from backend.policy.current import current_policy
from filters.content import Content
from filters.findings import Verdict
from lexicons.annotation import AnnotatedWord, annotate_sentence

MAX_ENTRIES = 8
_LONGEST_EXPRESSION = 6
"""In Sudachi's words."""
_SHORTEST_KANA_EXPRESSION = 4
"""Below this, neighbours spell a word by chance: は and い."""


class Match(NamedTuple):
    definition: Definition
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class LookUp:
    word: AnnotatedWord | None
    inflections: list[Inflection]
    entries: list[Match]


class _Candidate(NamedTuple):
    form: str
    lemma: str
    reading: str
    """Of the form, as far as the text shows it."""
    start: int
    end: int
    is_expression: bool = False


def look_up(text: str, at: int = 0) -> LookUp:
    """Set expressions that include the word come first, then the word, then the parts of a compound."""
    analysis = analyse(text)
    phrase = next((phrase for phrase in phrases(analysis) if phrase.start <= at < phrase.end), None)
    if phrase is None:
        return LookUp(None, [], [])
    word = next(word for word in annotate_sentence(analysis).words if word.start <= at < word.end)
    candidates = list(_candidates(analysis, phrase))
    definitions = definitions_of({candidate.form for candidate in candidates})
    matches: dict[str, Match] = {}
    for candidate in candidates:
        for definition in _fitting(definitions[candidate.form], candidate):
            matches.setdefault(str(definition.senses[0]["glosses"]), Match(definition, candidate.start, candidate.end))
    return LookUp(word, phrase.inflections(), _permitted(list(matches.values())[:MAX_ENTRIES]))


def _candidates(analysis: Analysis, phrase: Phrase) -> Iterator[_Candidate]:
    ruby, tokens = furigana(analysis), list(analysis.tokens())
    index = analysis.word_range(phrase.start, phrase.end).start

    def reading(word: Word, start: int, end: int) -> str:
        return _in_dictionary_form(spoken(analysis.text, ruby, start, end), word)

    for length in range(_LONGEST_EXPRESSION, 1, -1):
        for first in range(max(0, index - length + 1), min(index, len(tokens) - length) + 1):
            start, last = tokens[first].start, tokens[first + length - 1]
            stem = fold(analysis.text[start : last.start])
            as_written = spoken(analysis.text, ruby, start, last.end)
            forms = {stem + last.word.surface: as_written, stem + last.word.base: reading(last.word, start, last.end)}
            for form, said in forms.items():
                if has_kanji(form) or len(form) >= _SHORTEST_KANA_EXPRESSION or form == analysis.normalised.text:
                    yield _Candidate(form, form, said, start, last.end, is_expression=True)

    head, start, end = tokens[index]
    for form in (head.base, fold(head.lemma)):
        yield _Candidate(form, head.lemma, reading(head, start, end), phrase.start, phrase.end)
    for part in head.parts:
        part_end = min(start + len(part.surface), end)
        yield _Candidate(part.base, part.lemma, _in_dictionary_form(part.reading, part), start, part_end)
        start = part_end


def _in_dictionary_form(reading: str, last: Word) -> str:
    """およい, from 泳い, becomes およぐ."""
    stem = len(commonprefix([last.surface, last.base]))
    if last.pos[4] == "カ行変格" and has_kanji(last.base):
        return reading.removesuffix(last.reading) + "くる"
    return reading.removesuffix(to_hiragana(last.surface[stem:])) + to_hiragana(last.base[stem:])


def _fitting(definitions: list[Definition], candidate: _Candidate) -> list[Definition]:
    """Best first: read as in the text, the word that Sudachi took it for, easy, common."""

    def reads_otherwise(definition: Definition) -> bool:
        return to_hiragana(definition.reading) != candidate.reading

    def misfit(definition: Definition) -> tuple[bool, bool, int, int]:
        is_same_word = candidate.lemma in definition.spellings or candidate.lemma == definition.headword
        return reads_otherwise(definition), not is_same_word, -(definition.level or 0), definition.rank

    return sorted((each for each in definitions if not (candidate.is_expression and reads_otherwise(each))), key=misfit)


def _permitted(matches: list[Match]) -> list[Match]:
    """A word that would get a page blocked is not defined either, though JMdict may give it no tag."""
    policy = current_policy()
    return [
        match
        for match in matches
        if policy.rescreen(Content(text=match.definition.headword), ()).verdict != Verdict.BLOCK
    ]
