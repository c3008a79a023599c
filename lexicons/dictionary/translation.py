"""From English to Japanese words, through their glosses."""

import re
from collections.abc import Iterable
from functools import lru_cache

from lexicons.dictionary.bundled import Edition
from lexicons.dictionary.cautions import caution_for
from lexicons.dictionary.entries import Entry, Sense
from lexicons.dictionary.meanings import Meaning
from lexicons.dictionary.usage import frequency
from lexicons.jlpt.levels import listed_level

SENSES_SEARCHED = 3
_MARGIN = 3.5
_ASIDE = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
_WORD = re.compile(r"[a-z0-9]+(?:'[a-z]+)?")
_LEADING = re.compile(r"^(?:(?:to|be|a|an|the) )+")
_ENDINGS = [
    (re.compile(pattern), stem)
    for pattern, stem in [
        (r"(?<=\w\w[^s])s\b", ""),
        (r"(?<=\w\w)(?:ies|ied)\b", "y"),
        (r"(?<=\w\w)(?:ed|ing)\b", "e"),
        (r"(?<=\w\w)(?:es|ed|ing)\b", ""),
        (r"(?<=\w\w)(\w)\1(?:ed|ing)\b", r"\1"),
    ]
]
_IRREGULAR = dict(
    pair.split(":")
    for pair in """
        children:child men:man women:woman feet:foot teeth:tooth mice:mouse leaves:leaf knives:knife wives:wife
        ate:eat went:go came:come bought:buy wrote:write ran:run swam:swim slept:sleep drank:drink spoke:speak
        gave:give given:give took:take taken:take made:make got:get saw:see seen:see said:say told:tell met:meet
        left:leave kept:keep held:hold felt:feel found:find lost:lose paid:pay sent:send spent:spend
        stood:stand sat:sit fell:fall broke:break broken:break caught:catch brought:bring thought:think taught:teach
        heard:hear knew:know known:know wore:wear won:win rode:ride drew:draw threw:throw grew:grow flew:fly
        began:begin became:become built:build sold:sell sang:sing gone:go written:write people:person
    """.split()
)


def gloss_key(english: str) -> str:
    """One form for "To Eat", "eat" and "(polite) to eat"."""
    return _LEADING.sub("", " ".join(_WORD.findall(_ASIDE.sub(" ", english.lower()))))


def possible_keys(english: str) -> list[str]:
    """The key as typed, then its guessed dictionary forms: "cats", "cat"."""
    key = gloss_key(english)
    guesses = [key, _IRREGULAR.get(key, key), *(ending.sub(stem, key) for ending, stem in _ENDINGS)]
    return list(filter(None, dict.fromkeys(guesses)))


@lru_cache(maxsize=10_000)
def words_for_english(english: str, edition: Edition) -> list[Meaning]:
    """Those with a word or a set phrase as a gloss, the likeliest first. A rare word is the last resort."""
    found = _likeliest(
        (entry, sense, position + (is_guess > 0) + 2 * ("(" in gloss and position > 0))
        for is_guess, key in enumerate(possible_keys(english))
        for entry in edition.glossed(key)
        for sense in entry.senses[:SENSES_SEARCHED]
        for position, gloss in enumerate(sense.glosses)
        if gloss_key(gloss) == key
    )
    return [each for each in found if each.entry.is_common] or found[:1]


def _likeliest(glossed: Iterable[tuple[Entry, Sense, int]]) -> list[Meaning]:
    """Easy and frequent words lead, and those with the gloss first. Far-fetched ones are left out."""
    costs = [
        (_cost(entry, sense, position), entry, sense)
        for entry, sense, position in glossed
        if not (sense.is_adult or caution_for(entry, sense))
    ]
    costs.sort(key=lambda row: row[0])
    found: dict[str, Meaning] = {}
    for cost, entry, sense in costs:
        if cost <= costs[0][0] + _MARGIN:
            meaning = Meaning.of(entry, sense)
            found.setdefault(meaning.headword, meaning)
    return list(found.values())


def _cost(entry: Entry, sense: Sense, position: int) -> float:
    is_humble_or_dated = sense.is_out_of_use or any("language" in note for note in sense.notes)
    order = 3 * min(entry.senses.index(sense), 2) + 1.5 * min(position, 3)
    # Words that are written in kana are missing from the counts.
    uses = frequency(entry) if entry.usual_spelling() != entry.readings[0].text else max(frequency(entry), 6)
    return order + 3 * is_humble_or_dated - 3 * entry.is_common - (listed_level(entry) or 0) - 0.4 * uses
