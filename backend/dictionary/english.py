"""The Japanese for an English query."""

from backend.dictionary.models import Entry
from lexicons.glosses import possible_keys, words_meaning
from lexicons.jmdict import UNCOMMON, usually_kana

MAX_TRANSLATIONS = 4


def japanese_for(english: str) -> list[str]:
    """Words with `english`, a word or a set phrase, as a gloss; the likeliest first. A rare word is the last resort."""
    rare: list[str] = []
    for key in possible_keys(english):
        if listed := words_meaning(key):
            return list(dict.fromkeys(word.spelling for word in listed))[:MAX_TRANSLATIONS]
        glossed = Entry.objects.filter(keys__text=key, keys__is_gloss=True).order_by("keys__rank", "id")
        entries = list(glossed[:MAX_TRANSLATIONS])
        if common := [_usual_spelling(entry) for entry in entries if entry.rank < UNCOMMON]:
            return common
        rare += map(_usual_spelling, entries)
    return rare[:1]


def _usual_spelling(entry: Entry) -> str:
    in_kana = not entry.spellings or usually_kana(entry.senses[0])
    return str(entry.readings[0][0] if in_kana else entry.spellings[0])
