"""English to Japanese, through the glosses of the JLPT vocabulary."""

import re
from functools import cache

from lexicons.jlpt.vocabulary import ListedWord, listed_words

_RANK_MARGIN = 2
_ASIDE = re.compile(r"\([^()]*\)")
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


def words_meaning(key: str) -> list[ListedWord]:
    """Easy words first, and those with this as their first gloss. Far-fetched ones are left out: "run" is not 滲む."""
    return _by_gloss().get(key, [])


@cache
def _by_gloss() -> dict[str, list[ListedWord]]:
    ranked = [
        (min(position, 2) * 1.5 + ("(" in gloss) - word.level, gloss_key(gloss), word)
        for word in listed_words()
        for position, gloss in enumerate(word.glosses)
    ]
    words: dict[str, list[ListedWord]] = {}
    best: dict[str, float] = {}
    for rank, key, word in sorted(ranked, key=lambda row: row[0]):
        if rank <= best.setdefault(key, rank) + _RANK_MARGIN:
            words.setdefault(key, []).append(word)
    return words
