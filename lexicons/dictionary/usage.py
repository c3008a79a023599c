"""How often each entry is written in real text, and the words that are found near it.

The neighbours tell homophones apart where a beginner's page has no kanji: くも beside そら is a cloud.
"""

import gzip
import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from analysis.scripts import has_kanji
from analysis.tokens import analyse
from analysis.words import Word, per_word
from lexicons.dictionary.bundled import words_written
from lexicons.dictionary.entries import Entry

USAGE_FILE = Path(__file__).with_name("usage.tsv.gz")
CUE_REACH = 6
"""In words, on either side."""

_FEWEST_USES = 3
_MOST_CUES = 60
_LEAST_LIFT = 3


def frequency(entry: Entry) -> int:
    """Its uses in kanji, as a power of two. 0 for hardly any."""
    return _table().get(entry.id or 0, (0, ""))[0]


def has_cues(entry: Entry) -> bool:
    return bool(_table().get(entry.id or 0, (0, ""))[1])


def all_cues() -> dict[int, list[str]]:
    """By the id of their entry."""
    return {id: sounds.split() for id, (_, sounds) in _table().items() if sounds}


@per_word
def cue_of(word: Word) -> str:
    """Its sound, which is the same with kanji or without. Empty for a word that says little of its neighbours."""
    return word.reading if word.is_content and len(word.reading) > 1 and word.reading.isalpha() else ""


def count_usage(texts: Iterable[str]) -> list[str]:
    """The lines of the table: an entry's id, its frequency and its cues."""
    uses: Counter[int] = Counter()
    everywhere: Counter[str] = Counter()
    near: dict[int, Counter[str]] = defaultdict(Counter)
    for text in texts:
        words = analyse(text).words
        sounds = list(map(cue_of, words))
        everywhere.update(sounds)
        seen: dict[int, set[str]] = defaultdict(set)  # once a text, so that one author's habit does not lead
        for index, entry in enumerate(map(plainly_meant, words)):
            if entry and (id := entry.id):
                uses[id] += 1
                if _has_homophones(entry):
                    seen[id].update(
                        sounds[max(0, index - CUE_REACH) : index], sounds[index + 1 : index + 1 + CUE_REACH]
                    )
        for id, neighbours in seen.items():
            near[id].update(filter(None, neighbours))

    def strongest(id: int) -> list[str]:
        chance = 2 * CUE_REACH * uses[id] / total
        lifts = {cue: count / (chance * everywhere[cue]) for cue, count in near[id].items() if count > 1}
        telling = [cue for cue, lift in lifts.items() if lift >= _LEAST_LIFT]
        return sorted(sorted(telling, key=lambda cue: (-near[id][cue] * math.log(lifts[cue]), cue))[:_MOST_CUES])

    total = everywhere.total()
    return [
        f"{id}\t{int(math.log2(count))}\t{' '.join(strongest(id))}"
        for id, count in sorted(uses.items())
        if count >= _FEWEST_USES
    ]


@per_word
def plainly_meant(word: Word) -> Entry | None:
    """The entry that a word's kanji and reading leave little doubt about."""
    entries = [
        entry
        for entry in (words_written(word.base) if has_kanji(word.base) else ())
        if word.base in entry.forms
        for reading in entry.readings_of(entry.forms[word.base])
        if reading == word.reading or (word.surface != word.base and reading[0] == word.reading[:1])
    ]
    return min(entries, key=lambda each: each.forms[word.base].rank, default=None)


@cache
def _has_homophones(entry: Entry) -> bool:
    return any(other != entry and other.is_common for other in words_written(entry.readings[0].text))


@cache
def _table() -> dict[int, tuple[int, str]]:
    rows = (line.split("\t") for line in gzip.decompress(USAGE_FILE.read_bytes()).decode().splitlines())
    return {int(id): (int(power), sounds) for id, power, sounds in rows}
