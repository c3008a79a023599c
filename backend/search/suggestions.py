"""Words to offer: completions, corrections and related words. Each is one that a page past the gate really has."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from analysis.normalise import normal_form
from analysis.scripts import has_kanji, is_kana, to_hiragana
from analysis.sounds import short_sound
from analysis.terms import word_terms
from analysis.tokens import analyse
from backend.corpus.audience import Audience
from backend.policy.current import current_policy
from backend.search.engines import Engine
from backend.search.full_matches import first_full_matches, on_pages
from backend.search.generations import active_engine
from backend.search.notices import notice_for
from backend.search.query.inflection import is_one_word
from backend.search.query.model import Form, Phrase, Query
from backend.search.query.romaji import any_slips, kana_readings, learners_slips
from backend.search.related import words_related_to
from backend.search.results import Filters
from backend.search.vocabulary import understand, words_starting, words_that_sound_like
from lexicons.dictionary.bundled import words_written
from lexicons.sensitive.matcher import Matcher
from lexicons.thesaurus.table import Language

_MAX_TRIED = 30
_LONGEST_CORRECTED = 14
_MOST_PIECES = 2
"""A mistyped word falls into pieces. What has more content words than this is a sentence."""
_SHORTEST_RETYPED = 4
"""A shorter reading is one changed kana away from too many words."""


def completions(text: str, limit: int, audience: Audience) -> list[str]:
    """The query with its last word finished, whether that is begun in kanji, kana or romaji."""
    before, _, begun = normal_form(text).lstrip().rpartition(" ")
    if not begun:
        return []
    starts = _readings_begun(begun)
    words = words_starting(begun, [key for key in map(short_sound, starts) if key])
    exact = [word for word, reading in words if word.startswith(begun) or reading.startswith(starts)]
    any_length = [] if is_kana(begun) else [word for word, _ in words]  # romaji may leave long vowels out
    content = filter(_has_content, exact + any_length)
    with active_engine() as engine:
        queries = (f"{before} {word}".lstrip() for word in _shown(engine, content, audience, limit))
        return list(islice((query for query in queries if not notice_for(query, audience)), limit))


def _readings_begun(begun: str) -> tuple[str, ...]:
    """Romaji may stop inside a syllable: toshok is としょか, としょき and so on."""
    if is_kana(begun):
        return (to_hiragana(begun),)
    endings = "aiueo" if begun[-1] not in "aiueo" else ""
    return tuple(kana for ending in ("", *endings) for kana in kana_readings(begun + ending)[:1])


class Correction(NamedTuple):
    text: str
    is_likelier: bool
    """Whether what was typed is no word at all: べんきょ, but not かっぱ."""


def correction(engine: Engine, query: Query, text: str, audience: Audience) -> Correction | None:
    """For a query that no page holds: the same with its unknown words replaced by ones that sound nearly alike."""
    short = [] if query.is_translated else [each for each in query.phrases[:4] if len(each.words) <= _MOST_PIECES]
    corrected, is_likelier = text, len(short) == len(query.phrases)  # a question has answers despite one odd word
    for phrase in short:
        typed = normal_form(phrase.typed)
        alikes = _shown(engine, _sound_alikes(typed), audience)
        if not _is_on_a_page(engine, phrase, audience) and (word := next(alikes, None)):
            corrected = corrected.replace(phrase.typed, word, 1)
            is_likelier = is_likelier and not query.other and not _is_a_word(next(iter(kana_readings(typed)), typed))
    return Correction(corrected, is_likelier) if corrected != text and not notice_for(corrected, audience) else None


def related_words(text: str, limit: int, audience: Audience, learners: Language = Language.JAPANESE) -> list[str]:
    if notice_for(text, audience):
        return []
    near = [word.written for word in words_related_to(understand(text, learners))]
    with active_engine() as engine:
        return list(islice(_shown(engine, near, audience, limit), limit))


def _is_a_word(text: str) -> bool:
    words = analyse(text).words
    is_inflected = len(words) > 1 and is_one_word(words) and words[0].pos[0] in ("動詞", "形容詞")
    return is_inflected or bool(words_written(text))


def _sound_alikes(typed: str) -> Iterator[str]:
    kana = next(iter(kana_readings(typed)), "") or "".join(word.reading for word in analyse(typed).words)
    kana = to_hiragana(typed) if is_kana(typed) else kana
    if not is_kana(kana) or len(kana) > _LONGEST_CORRECTED:
        return
    for slips in ([kana], learners_slips(kana), any_slips(kana) if len(kana) >= _SHORTEST_RETYPED else []):
        known = [each for words in words_that_sound_like(map(short_sound, slips)).values() for each in words]
        for word, _ in sorted(known, key=lambda each: -each.pages):
            # A wrong kanji makes the reading a guess, so the right word must look like it too.
            if word.written != typed and (not has_kanji(typed) or set(typed) & set(word.written)):
                yield word.written


def _shown(engine: Engine, words: Iterable[str], audience: Audience, wanted: int = 1) -> Iterator[str]:
    """They are checked `wanted` at a time. A sensitive word is never offered, even where a harmless page has it."""
    forms = filter(None, map(_forms_under(current_policy().rules.matcher), islice(_distinct(words), _MAX_TRIED)))
    while batch := list(islice(forms, wanted)):
        held = on_pages(engine, batch, audience)
        yield from (form.written for form in held)
        wanted = max(1, wanted - len(held))


def _distinct(words: Iterable[str]) -> Iterator[str]:
    """Lazily, since finding a further word may cost a query."""
    seen = set()
    for word in words:
        if word not in seen:
            seen.add(word)
            yield word


@lru_cache(maxsize=1)  # so that no earlier lexicon is kept alive
def _forms_under(lexicon: Matcher) -> Callable[[str], Form | None]:
    @lru_cache(maxsize=20_000)
    def as_form(word: str) -> Form | None:
        terms = word_terms(analyse(word).words)
        return Form(terms, word) if terms and not (lexicon.find(word) or lexicon.nearly_spells(word)) else None

    return as_form


@lru_cache(maxsize=20_000)
def _has_content(word: str) -> bool:
    return any(each.is_content for each in analyse(word).words)


def _is_on_a_page(engine: Engine, phrase: Phrase, audience: Audience) -> bool:
    return bool(first_full_matches(engine, Query((phrase,)), Filters(audience)))
