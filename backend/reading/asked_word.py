"""Whether a sentence holds the very word that was asked for.

Search is generous, since a page may be about the word all the same: かさ also finds 貸す, and かみ finds 上. An example
sentence teaches the word, so there a near miss is a wrong answer.
"""

import re
from dataclasses import dataclass

from analysis.furigana.alignment import spoken
from analysis.furigana.annotate import furigana
from analysis.normalise import normal_form
from analysis.scripts import has_kanji, is_kana, to_hiragana
from analysis.sentences import Span
from analysis.sounds import short_sound
from analysis.tokens import Analysis, analyse, readings_of
from analysis.words import Word
from backend.search.query.model import Phrase, Query, Via
from backend.search.query.romaji import kana_readings

_HIRAGANA = re.compile("[ぁ-ゖ]+")
_INFLECTED = {
    "動詞": re.compile(
        ".+([ただてで]ら?|[てで]い?る|ます|ません|ない|たい|ば|[おこごそとのぼもよろ]う|[られさせ]れる|せる)"
    ),
    "形容詞": re.compile(".+(かった|く|くて|ない|ければ|です|ません)"),
}


@dataclass(frozen=True)
class AskedWord:
    typed: Word
    """How Sudachi reads the start of the query."""
    sounds: tuple[str, ...]
    """The kana of a query that has no kanji."""

    def stands_at(self, sentence: str, span: Span) -> bool:
        if not (self.sounds or _HIRAGANA.fullmatch(sentence[slice(*span)])):
            return True
        analysis = analyse(sentence)
        units = _units(analysis, span)
        if not self.sounds:  # 書ける is not the かける of 出かける
            return units[0].lemma == self.typed.lemma
        if units[0].pos[0] in _INFLECTED:
            return any(self._is_form(sound, units[0]) for sound in self.sounds)
        if len(units) > 1 and units[0].pos[0] == "助詞" and self.typed.pos[0] != "助詞":  # 泣きはしない has no はし
            return False
        said = short_sound(to_hiragana(spoken(analysis.text, furigana(analysis), *span)))
        return any(said.startswith(short_sound(sound)[: len(said)]) for sound in self.sounds)

    def _is_form(self, sound: str, word: Word) -> bool:
        """A bare stem, such as the かさ of 貸さない, is no form."""
        typed = self.typed
        if typed.pos[0] == "動詞" and typed.surface == typed.base == sound and has_kanji(typed.lemma):
            return word.lemma == typed.lemma  # する is not 剃る
        return sound in (word.base, *readings_of(word)) or bool(_INFLECTED[word.pos[0]].fullmatch(sound))


def asked_word(query: Query) -> AskedWord | None:
    """None unless the query is one Japanese word."""
    if len(query.clauses) != 1 or not isinstance(phrase := query.clauses[0], Phrase) or not phrase.is_one_word:
        return None
    text = normal_form(phrase.typed)
    typed = analyse(text).words[0]
    if has_kanji(text):
        return AskedWord(typed, ())
    if is_kana(text):
        return AskedWord(typed, (to_hiragana(text),))
    is_romaji = {form.via for form in phrase.forms} == {Via.TYPED, Via.ROMAJI}
    return AskedWord(typed, tuple(kana_readings(text))) if is_romaji else None


def _units(analysis: Analysis, span: Span) -> list[Word]:
    """The shortest units that overlap a span."""
    units = []
    for word, start, _ in analysis.tokens(*span):
        for unit in word.parts or (word,):
            if start < span[1] and start + len(unit.surface) > span[0]:
                units.append(unit)
            start += len(unit.surface)
    return units or [next(analysis.tokens(*span)).word]
