"""The forms of something that was typed without a space."""

import re
from collections.abc import Iterable, Iterator, Sequence

from analysis.normalise import from_simplified, normal_form
from analysis.scripts import KATAKANA, has_kanji, in_japanese_character_set, is_kana
from analysis.terms import word_terms
from analysis.tokens import Analysis, analyse, look_up
from analysis.words import Word, per_word
from backend.search.query.inflection import cuts_as_an_ending, is_one_word, is_stray_kana, required_terms, stem_length
from backend.search.query.model import Form, Forms, Phrase, Via, Vocabularies
from backend.search.query.romaji import kana_readings
from backend.search.query.spellings import Spelling, phrase_spellings, word_spellings
from backend.search.query.verb_spellings import forms_listed_apart, written_starts

_LATIN = re.compile("[a-zāīūēōâîûêô][a-zāīūēōâîûêô'’ -]*")
_LOANWORD = re.compile(f"[{KATAKANA}ー]+")
_PARTICLES_IN_ROMAJI = {"wa": "は", "o": "を", "e": "へ"}
_PUNCTUATION = " 、。,.!?「」『』()・:;〜~'"
"""Dropped from the ends of a phrase. A symbol such as the + of C++ stays."""
_COUNTED = re.compile("([〇一二三四五六七八九十百千万]{2,}+)(.+)")
_MAX_FORMS = 24
_LONGEST_ENDING = 8
_LONGEST_RESPELLED = 6
"""In words. A longer query with kanji in it was written by someone who chose its kana."""


def read_phrase(typed: str, lexicon: Vocabularies) -> Phrase:
    text = normal_form(typed)
    text = text.strip(_PUNCTUATION) or text
    analysis = analyse(text)
    words = analysis.words
    own = [*forms_of(words, text), *_in_kana(words), *_as_a_number(text, words)]
    spellings: tuple[str, ...] = ()
    if stem_length(words) == 1 and has_kanji(words[0].surface):
        spellings = written_starts(words[0])
        own += [Form(word_terms([word]), text, weight=0.5) for word in forms_listed_apart(words[0])]
    if _LATIN.fullmatch(text):
        others, one_word = _from_romaji(text, lexicon), True
    else:
        others, one_word = _from_kana(analysis, lexicon)
        others += _from_chinese(text, words)
    if 1 < len(words) <= _LONGEST_ENDING and not (one_word and words[0].is_content):  # てしまう, without its tilde
        own += [form for cut in cuts_as_an_ending(text) for form in forms_of(cut, text)]
    best = analyse(others[0].written).words if others and others[0].weight == 1 and not one_word else words
    best = best if len(best) <= len(words) else words
    one_word = one_word or is_one_word(best)
    forms = _distinct([*own, *others])
    is_settled = len(words) == 1 and words[0].is_known and not is_kana(text)
    wording = "\n".join(form.needle for form in forms) if one_word else Form(word_terms(best), text).needle
    return Phrase(typed, forms, "" if is_settled else text, _words(best, forms, one_word), one_word, spellings, wording)


def forms_of(words: Sequence[Word], written: str, via: Via = Via.TYPED, weight: float = 1) -> list[Form]:
    return [Form(terms, written, via, weight) for terms in required_terms(words) if terms]


def _words(words: Sequence[Word], forms: Forms, one_word: bool) -> tuple[Forms, ...]:
    telling = tuple(filter(None, map(_as_telling, words)))
    return (forms,) if one_word and telling else telling


@per_word
def _as_telling(word: Word) -> Forms:
    return (Form(terms, word.lemma),) if _is_telling(word) and (terms := word_terms([word])) else ()


def _is_telling(word: Word) -> bool:
    return (
        (word.is_content and not is_stray_kana(word)) or word.pos[1] == "数詞" or word.pos[:2] == ("接尾辞", "名詞的")
    )


def _as_a_number(text: str, words: Sequence[Word]) -> list[Form]:
    """Alone, 三十人 is cut into 三 and a place called 十人. It is meant as a number and its counter."""
    counted = _COUNTED.fullmatch(text)
    if not counted or words[0].surface == counted[1] or words[0].pos[1] != "数詞":
        return []
    return forms_of([*analyse(counted[1]).words, *analyse(f"30{counted[2]}").words[1:]], text)


def _in_kana(words: Sequence[Word]) -> Iterator[Form]:
    """Sudachi gives kana a kanji lemma only where one word fits, so 聞く alone would miss a beginner's きく."""
    if len(words) == 1 and has_kanji(words[0].surface) and words[0].surface == words[0].base:
        word = words[0]
        if len(word.reading) >= (2 if word.pos[0] == "動詞" else 3) and is_kana(word.reading):
            yield Form((word.reading,), word.surface, weight=0.3)


def _from_kana(typed: Analysis, lexicon: Vocabularies) -> tuple[list[Form], bool]:
    """Also whether it turned out to be a single word."""
    text, words = typed.text, typed.words
    if is_kana(text):
        spellings = word_spellings(text, lexicon)
        is_katakana_word = _LOANWORD.fullmatch(text) and len(words) == 1 and words[0].is_known
        # Katakana that the corpus writes, or that has a ー, is a word of its own: ショー is not 賞.
        if is_katakana_word and ("ー" in text or any(spelling.text == text for spelling in spellings)):
            return [], True
        if spellings:
            return _spelled(spellings, Via.READING), True
    elif len(words) > _LONGEST_RESPELLED:
        return [], False
    return _spelled(phrase_spellings(typed, lexicon), Via.READING), False


def _from_romaji(text: str, lexicon: Vocabularies) -> list[Form]:
    readings = [_PARTICLES_IN_ROMAJI[text]] if text in _PARTICLES_IN_ROMAJI else kana_readings(text)
    spellings = [spelling for kana in readings for spelling in word_spellings(kana, lexicon)]
    if not spellings:  # tokyo, arigato
        spellings = [each for kana in readings[:2] for each in word_spellings(kana, lexicon, any_length=True)]
    if not spellings and readings:
        spellings = phrase_spellings(analyse(readings[0]), lexicon)
    return _spelled([*spellings, *(Spelling(kana, 1) for kana in readings[:1])], Via.ROMAJI)


def _from_chinese(text: str, words: Sequence[Word]) -> list[Form]:
    """Only where that reads better than the query as Japanese: 机会 is 機会, but 机 is a desk."""
    if not has_kanji(text) or (len(words) > _LONGEST_RESPELLED and in_japanese_character_set(text)):
        return []
    converted = normal_form(from_simplified(text))
    if converted == text:
        return []
    japanese = analyse(converted).words
    if not in_japanese_character_set(text) or awkwardness(japanese) < awkwardness(words):
        return forms_of(japanese, converted, Via.CHINESE)
    return []


def awkwardness(words: Sequence[Word]) -> int:
    """More for each word, and more again for one that is unknown, or known only as a name or a bare character."""
    return sum(1 + (not word.is_known or all(_is_marginal(entry) for entry in look_up(word.surface))) for word in words)


def _is_marginal(entry: Word) -> bool:
    return entry.pos[0] == "記号" or entry.pos[1] == "固有名詞"


def _spelled(spellings: Iterable[Spelling], via: Via) -> list[Form]:
    forms = []
    for text, weight, terms in spellings:
        forms += [Form(terms, text, via, weight)] if terms else forms_of(analyse(text).words, text, via, weight)
    return forms


def _distinct(forms: list[Form]) -> Forms:
    """One form for each run of terms. A spelling from the corpus says more about it than the typed kana does."""
    by_terms: dict[tuple[str, ...], Form] = {}
    for form in forms:
        first = by_terms.setdefault(form.terms, form)
        if first.via == Via.TYPED and form.via == Via.READING and has_kanji(form.written):
            by_terms[form.terms] = form
    return tuple(by_terms.values())[:_MAX_FORMS]
