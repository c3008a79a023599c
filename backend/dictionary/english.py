"""The Japanese for an English query."""

from backend.dictionary.models import Key
from lexicons.glosses import possible_keys, words_meaning

MAX_TRANSLATIONS = 4


def japanese_for(english: str) -> list[str]:
    """Words with `english`, a word or a set phrase, as one of their glosses; the likeliest first."""
    for key in possible_keys(english):
        if words := [word.spelling for word in words_meaning(key)] or _from_jmdict(key):
            return list(dict.fromkeys(words))[:MAX_TRANSLATIONS]
    return []


def _from_jmdict(key: str) -> list[str]:
    keys = Key.objects.filter(text=key, is_gloss=True).select_related("entry").order_by("rank")[:MAX_TRANSLATIONS]
    return [key.entry.spellings[0] if key.entry.spellings else key.entry.readings[0][0] for key in keys]
