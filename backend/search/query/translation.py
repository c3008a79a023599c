"""English and Chinese, translated word by word: each word becomes a phrase whose forms are Japanese."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from analysis.chinese import Segment, segment
from analysis.normalise import from_simplified, normal_form, to_simplified
from analysis.scripts import HIRAGANA, KANJI, KATAKANA
from analysis.semantic.space import frozen_space
from analysis.terms import word_terms
from analysis.tokens import analyse
from backend.search.query.model import Form, Forms, Phrase, Via, Vocabularies
from backend.search.query.phrases import read_phrase
from backend.search.query.romaji import kana_readings
from lexicons.dictionary.translation import possible_keys
from lexicons.thesaurus.table import Language, thesaurus

SENTENCE_WORDS = 5
"""From this many telling words on, a query is a sentence: it has no set phrases looked up, and asks for no level."""

_MOST_FORMS = 5
_LONGEST_SET_PHRASE = 3
_LIKELY = 0.2
"""A full match needs a translation at least this likely, against the likeliest."""
_PLAUSIBLE = 0.08
_SURE = 0.5
_AS_TYPED = 0.3
_CACHED_WORDS = 20_000

_ENGLISH_WORD = re.compile(r"\d+(?:[,.]\d+)*|[^\W_]+(?:['’][^\W_]+)?[+#]*")
_CONTRACTION = re.compile(r"'(?:s|re|ve|ll|d|m)$")
_PLAIN_WORD = re.compile("[A-Za-z][a-z]{2,}")
_BRAND = re.compile(r".+[A-Z].*")
_FUNCTION_WORDS = frozenset(
    """a an the of in on at for and or but is are was were be been being am to with by from as that this these those it
    its he she they we you i his her their our your my him them us me has have had do does did will would can could may
    might should not no so if than then there which who what when where how why about into some any something anything
    please don't doesn't didn't isn't aren't wasn't can't won't""".split()
)
_JAPANESE_RUN = re.compile(f"([{KANJI}]?[{HIRAGANA}]+|[{KATAKANA}ー]{{2,}})")
# jieba's tags: particles, prepositions and interjections; conjunctions and pronouns; adverbs, places and counts.
_PARTICLE_TAGS, _FUNCTION_TAGS, _LESSER_TAGS = tuple("upye"), tuple("upyecr"), tuple("dfqm")
_LIGHT_WORDS = frozenset(
    "是 有 没有 有没有 会 能 要 可以 进行 到 让 使 想 请 请问 一个 一些 一下 地 得 着 做 东西".split()
)

_EASY = frozenset("easy simple beginner beginners elementary 简单 容易 入门 初级 初学者 浅显 易读 易懂 好懂".split())
# In "I want to read an article on trains", these say what any result is.
_ASKING = frozenset(
    """want like read reading find show tell give article articles text texts page pages
    读 看 阅读 找 推荐 介绍 文章 内容 有关""".split()
)
_JAPANESE = frozenset("japanese 日语 日文".split())
_STORY = frozenset("story stories 故事".split())
"""Beside a topic these only ask too: few stories about cats say 物語."""
_HOW = re.compile(r"^(?:how|(?:what(?: is|'s| are) )?(?:the |a )?(?:best |good |easiest )?ways?) to (?=\w)", re.I)
_CHINESE_HOW = re.compile("(?:怎么样?|怎样|如何)才能|(?:的时候)?[该要]?怎么办[?呢]*$")
_ASKS = re.compile(r"\b(?:about|want|something|anything|me|articles? on)\b|关于|有关|想[读看找]|推荐|的文章", re.I)


class Translation(NamedTuple):
    phrases: tuple[Phrase, ...]
    wants_easy: bool = False


def from_english(text: str, vocabularies: Vocabularies) -> Translation:
    text = _HOW.sub("", unicodedata.normalize("NFKC", text).replace("’", "'"))
    typed = _ENGLISH_WORD.findall(text)
    if 1 < len(typed) < SENTENCE_WORDS and (whole := _from_dictionary(" ".join(typed), vocabularies)):
        return Translation((whole,))
    telling = [word for word in typed if not is_function_word(word)] or typed
    words, wants_easy = _topic(text, list(dict.fromkeys(telling)), len(typed))
    if len(words) >= SENTENCE_WORDS:
        return Translation(tuple(filter(None, map(_english, words))))
    phrases = []
    while words:
        count, phrase = _set_phrase(words, typed, vocabularies) or (1, _english_or_romaji(words[0], vocabularies))
        words = words[count:]
        phrases.append(phrase)
    return Translation(tuple(filter(None, phrases)), wants_easy)


def _set_phrase(words: list[str], typed: list[str], vocabularies: Vocabularies) -> tuple[int, Phrase] | None:
    """The longest that the first of the telling `words` begin, with how many of them it takes: "cook at home"."""
    for count in range(min(len(words), _LONGEST_SET_PHRASE), 1, -1):
        stretch = typed[typed.index(words[0]) : typed.index(words[count - 1]) + 1]
        is_untried = len(stretch) < min(len(typed), SENTENCE_WORDS)  # the whole query has been looked up
        if is_untried and (found := _from_dictionary(" ".join(stretch), vocabularies)):
            return count, found
    return None


def _english_or_romaji(word: str, vocabularies: Vocabularies) -> Phrase | None:
    phrase = english_word(word, vocabularies)
    if phrase and not _is_translated(phrase) and kana_readings(word.lower()):
        return read_phrase(word, vocabularies)
    return phrase


def english_word(word: str, vocabularies: Vocabularies) -> Phrase | None:
    """The thesaurus has the everyday words, and the dictionary the rest."""
    phrase = _english(word)
    if phrase and not _is_translated(phrase) and _PLAIN_WORD.fullmatch(word):
        return _from_dictionary(word, vocabularies) or phrase
    return phrase


def from_chinese(text: str) -> Translation:
    text = unicodedata.normalize("NFKC", text)
    if thesaurus().knows(to_simplified(text), Language.CHINESE):
        return Translation(tuple(filter(None, [_chinese(text)])))
    typed = list(_chinese_segments(_CHINESE_HOW.sub(" ", text))) or list(_chinese_segments(text))
    words = _chinese_words(each for each in typed if _is_telling(each)) or _chinese_words(typed)
    topic, wants_easy = _topic(text, words, len(typed))
    most = _chinese_words(
        each for each in typed if not each.tag.startswith(_PARTICLE_TAGS) and each.text not in _LIGHT_WORDS
    )
    words = most if topic == words and len(most) > SENTENCE_WORDS else topic  # in a sentence, even 我 and 但是 tell
    return Translation(tuple(filter(None, map(_chinese, words))), wants_easy)


def is_function_word(english: str) -> bool:
    return _CONTRACTION.sub("", english.lower()) in _FUNCTION_WORDS and not (len(english) > 1 and english.isupper())


def is_english(word: str) -> bool:
    return any(thesaurus().knows(key, Language.ENGLISH) for key in possible_keys(word))


def _is_translated(phrase: Phrase) -> bool:
    return any(form.via != Via.TYPED for form in phrase.forms)


def _topic(text: str, words: list[str], typed: int) -> tuple[list[str], bool]:
    """The words without those that only ask, and whether they ask for something easy."""
    keys = [to_simplified(word).lower() if not word.isascii() else word.lower() for word in words]
    rest = [key for key in keys if key not in _EASY | _ASKING]
    if len(rest) >= SENTENCE_WORDS or typed < 2:
        return words, False
    wants_easy = not _EASY.isdisjoint(keys) and (len(keys) > 1 or bool(_ASKS.search(text)))
    if not wants_easy and not (rest and _ASKS.search(text)):
        return words, False
    left_out = _EASY | _ASKING | (_JAPANESE if wants_easy else set())
    left_out |= _STORY if set(keys) - left_out - _STORY else set()
    return [word for word, key in zip(words, keys, strict=True) if key not in left_out], wants_easy


@lru_cache(maxsize=_CACHED_WORDS)
def _english(word: str) -> Phrase | None:
    """As typed too, for the pages that write Python or iPhone."""
    key = _CONTRACTION.sub("", word.lower())
    known = next((each for each in (key, *possible_keys(key)) if thesaurus().knows(each, Language.ENGLISH)), "")
    forms = _counterparts(known, Language.ENGLISH, Via.ENGLISH) if key.isalpha() else []
    is_sure = bool(forms) and forms[0].weight >= _PLAUSIBLE
    share = 2 if _BRAND.fullmatch(word) else _AS_TYPED
    return _phrase(word, [*forms, *_written(key, Via.TYPED, min(1, share * forms[0].weight) if is_sure else 1)])


@lru_cache(maxsize=_CACHED_WORDS)
def _chinese(word: str) -> Phrase | None:
    """A word that the thesaurus lacks, such as a name, is likely to be written with the same characters."""
    if word.isascii() or _JAPANESE_RUN.fullmatch(word):
        return _phrase(word, _written(word, Via.TYPED, 1))
    forms = _counterparts(to_simplified(word), Language.CHINESE, Via.CHINESE)
    best = forms[0].weight if forms else 0
    share = 0.9 * (_LIKELY if sum(form.weight for form in forms) >= _SURE else 1)
    cognate = _written(from_simplified(word), Via.CHINESE, share * best if best >= _PLAUSIBLE else _SURE)
    return _phrase(word, [*forms, *cognate])


def _from_dictionary(english: str, vocabularies: Vocabularies) -> Phrase | None:
    """Of "cherry blossom" the dictionary has 花 and 桜, and the first word says which."""
    listed = [key for key in possible_keys(english) if " " in key and thesaurus().knows(key, Language.ENGLISH)]
    if listed:
        forms = _counterparts(listed[0], Language.ENGLISH, Via.ENGLISH)
    else:
        first = {each.written for each in thesaurus().counterparts(english.lower().split()[0], Language.ENGLISH)}
        words = sorted(vocabularies.japanese_for(english.lower()), key=lambda word: word not in first)
        forms = [form for rank, word in enumerate(words) for form in _written(word, Via.ENGLISH, 0.6**rank)]
    return _phrase(english, [*forms, *_written(english, Via.TYPED, _AS_TYPED)]) if forms else None


def _counterparts(word: str, language: Language, via: Via) -> list[Form]:
    return [Form(terms, written, via, chance) for written, terms, chance in thesaurus().counterparts(word, language)]


def _written(text: str, via: Via, weight: float) -> list[Form]:
    terms = word_terms(analyse(text).words)
    return [Form(terms, normal_form(text), via, weight)] if terms else []


def _phrase(typed: str, forms: list[Form]) -> Phrase | None:
    """Any of the forms counts towards a partial match, by its chance; only the likely ones make a full match."""
    by_terms = {form.terms: form for form in sorted(forms, key=lambda form: form.weight)}
    every = tuple(sorted(by_terms.values(), key=lambda form: -form.weight))
    return Phrase(typed, _likely(every), words=(every,), is_one_word=True) if every else None


def _likely(forms: Forms) -> Forms:
    """Weighed against the first. BM25 favours rare words, so a rarer translation is marked down by as much."""
    best = forms[0]
    likely = [form for form in forms[:_MOST_FORMS] if form.weight >= _LIKELY * best.weight]
    return tuple(
        replace(form, weight=form.weight / best.weight * min(1, _rarity(best) / _rarity(form))) for form in likely
    )


def _rarity(form: Form) -> float:
    return sum(map(frozen_space().idf, form.terms))


def _chinese_segments(text: str) -> Iterator[Segment]:
    """Japanese that is quoted in the question stays whole."""
    for number, piece in enumerate(_JAPANESE_RUN.split(text)):
        if number % 2:
            yield Segment(piece, 0, len(piece), "nz")
        elif piece:
            simplified = to_simplified(piece)
            cut = segment(simplified if len(simplified) == len(piece) else piece)
            words = (each._replace(text=piece[each.start : each.end]) for each in cut if each.text[0].isalnum())
            # jieba takes a verb with its particle, such as 睡得, for a particle.
            yield from (w._replace(text=w.text[0], tag="v") if w.tag == "ud" and w.text[1:] else w for w in words)


def _chinese_words(segments: Iterable[Segment]) -> list[str]:
    return list(dict.fromkeys(part for each in segments for part in _known_parts(each.text)))


def _is_telling(word: Segment) -> bool:
    if word.text.isascii():
        return True
    is_lesser = len(word.text) == 1 and word.tag.startswith(_LESSER_TAGS)
    return not (word.tag.startswith(_FUNCTION_TAGS) or is_lesser or word.text in _LIGHT_WORDS)


@lru_cache(maxsize=_CACHED_WORDS)
def _known_parts(word: str) -> tuple[str, ...]:
    """A compound that the thesaurus lacks as two words that it has: 传统节日. What is left stays whole."""

    def is_known(text: str) -> bool:
        return thesaurus().knows(to_simplified(text), Language.CHINESE)

    if is_known(word) or word.isascii() or len(word) < 3:
        return (word,)
    for cut in sorted(range(1, len(word)), key=lambda cut: abs(2 * cut - len(word) - 0.5)):
        if is_known(word[:cut]) and is_known(word[cut:]):
            return tuple(part for part in (word[:cut], word[cut:]) if part not in _LIGHT_WORDS)
    return (word,)
