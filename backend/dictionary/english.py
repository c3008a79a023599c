"""The Japanese for an English query."""

from backend.dictionary.models import Key
from lexicons.glosses import possible_keys, words_meaning
from lexicons.jmdict import UNCOMMON, usually_kana

MAX_TRANSLATIONS = 4


def japanese_for(english: str) -> list[str]:
    """Words with `english`, a word or a set phrase, as one of their glosses; the likeliest first."""
    for key in possible_keys(english):
        if words := [word.spelling for word in words_meaning(key)] or _from_jmdict(key):
            return list(dict.fromkeys(words))[:MAX_TRANSLATIONS]
    return []


def _from_jmdict(gloss: str) -> list[str]:
    """The common words if there are any, and else the likeliest rare one."""
    matching = Key.objects.filter(text=gloss, is_gloss=True).select_related("entry").order_by("rank", "entry")
    entries = [key.entry for key in matching[:MAX_TRANSLATIONS]]
    chosen = [entry for entry in entries if entry.rank < UNCOMMON] or entries[:1]
    return [entry.spellings[0] if entry.spellings and not usually_kana(entry.senses[0]) else entry.readings[0][0] for entry in chosen]
