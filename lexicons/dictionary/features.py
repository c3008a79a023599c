"""The evidence for an entry, as features. `training` learns a weight for each."""

import re
import struct
from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from analysis.scripts import KANJI, has_kanji, is_kana
from analysis.words import Word
from lexicons.dictionary.candidates import Candidate
from lexicons.dictionary.entries import UNCOMMON, Entry, Form, Sense
from lexicons.dictionary.surroundings import AFTER, BEFORE, Surroundings, cue_code, kind_of, script_of
from lexicons.dictionary.usage import all_cues, frequency, has_cues
from lexicons.dictionary.weights import ABSENT, Features, Indexes, Weights, both, code, codes, keys_of
from lexicons.jlpt.levels import listed_level

_COMPOUND = re.compile(f"[{KANJI}]{{3,}}")
_VERB_TYPES = {"五段": "Godan", "上一": "Ichidan", "下一": "Ichidan", "サ行": "suru", "カ行": "Kuru"}
_MOST_SHARED_CUES = 3
_CUES = codes([*(f"cues {count}" for count in range(_MOST_SHARED_CUES + 1)), "no cues"])

TRAITS = np.dtype(
    [
        (name, np.uint32)
        for name in "length stem_length entry kind counts first_in_expression expression is_homophone has_cues".split()
    ]
)
"""What `context_features` needs of a candidate. All but the lengths and the last two are heads."""
_PACKED_TRAITS = struct.Struct(f"{TRAITS.itemsize // 4}I")

Family = tuple[tuple[str, ...], tuple[str, ...]]
"""Some features, each of which is repeated with each of these suffixes. Many words share one, and its score."""


def own_features(candidate: Candidate, in_kana: bool) -> tuple[Family, list[str]]:
    """Those that need no neighbours: what it has in common with other words, and the rest."""
    span, entry = candidate.span, candidate.entry
    said = candidate.said if entry and candidate.has_kanji else ""
    words, length = span.words, min(len(span.stem), 7)
    script = "kanji" if said else script_of(words[0].surface if len(words) == 1 else span.form)
    setting = f"{script} {'kana' if in_kana else 'mixed'}"
    kinds = f"{kind_of(words[0])} {kind_of(words[-1])}" if len(words) > 1 else "".join(map(kind_of, words))
    if entry is None:
        bare = (
            kinds,
            f"{kinds} {setting}",
            f"{setting} {length} {words[0].is_known}",
            f"{kinds} {bool(words[0].parts)}",
        )
        return (("bare",), bare), []

    shape = f"{'loose' if span.is_loose else 'cut'}{min(len(words), 3)}"
    form, first_class = candidate.form, class_of(entry.senses[0])
    general = [*_of_form(entry, form), f"length {length}", f"via {span.via}"]
    rest = [f"is {kinds} {shape}", f"is {kinds} as {first_class}", f"is {kinds} {entry.is_common} {script}"]
    rest += [f"{entry.id}", f"{entry.id} {span.form} {setting}", f"{entry.id} is {kinds}"]
    if said:
        readings = entry.readings_of(form)
        if len(words) > 1 and _COMPOUND.fullmatch(span.form):  # so many kanji are not together by chance
            general.append("said compound")
        else:
            general.append(f"said {min(readings.index(said), 1) if said in readings else 'otherwise'}")
            rest += [f"{entry.id} said {said}", f"is {kinds} said {said in readings}"]
    if len(words) == 1:
        lemma = words[0].lemma
        general.append(f"lemma {lemma in entry.forms} {has_kanji(lemma)} {_usual_form(entry) == lemma}")
        general.append(f"type {_conjugation_agrees(words[0], entry)}")
        rest += [f"{entry.id} lemma {lemma}", *(f"is {kinds} may be {each}" for each in entry.classes)]
    if len(words) > 1:
        pattern = " ".join(word.surface if word.pos[0] == "助詞" else word.pos[0] for word in words)
        rest += [f"is {pattern} {entry.is_common}", f"starts {words[0].surface}", f"finishes {words[-1].lemma}"]
    if words and words[-1].pos[4] != "*":
        ending = span.endings[0].surface if span.endings else ""
        last = span.endings[-1].lemma if span.endings else words[-1].pos[5]
        rest += [f"joins {words[-1].pos[4]} {words[-1].pos[5]} {ending}", f"{entry.id} ends {ending}"]
        rest.append(f"ends {last} {shape} {span.via == 'surface'}")
    return (tuple(general), (shape, setting, f"{shape} {setting}")), rest


def features_in(family: Family) -> Iterator[str]:
    return (f"{feature} {suffix}" for feature in family[0] for suffix in family[1])


def packed_traits(candidate: Candidate) -> bytes:
    """A row of `TRAITS`."""
    span, entry = candidate.span, candidate.entry
    lengths = candidate.length, len(span.stem)
    if entry is None:
        return _PACKED_TRAITS.pack(
            *lengths, ABSENT, code(f"bare {kind_of(span.words[0])}"), ABSENT, ABSENT, ABSENT, 0, 0
        )
    kind = class_of(entry.senses[0])
    heads = code(f"{entry.id}"), code(kind), code(f"counts {entry.is_counter}")
    is_expression = len(span.words) > 1
    sides = [code(f"expression {each}") for each in (kind_of(span.words[0]), kind)] if is_expression else [ABSENT] * 2
    is_homophone = len(span.form) > 1 and bool(entry.spellings) and is_kana(span.form)
    return _PACKED_TRAITS.pack(*lengths, *heads, *sides, is_homophone, has_cues(entry))


def context_features(traits: NDArray[np.void], starts: Indexes, around: Surroundings) -> list[Features]:
    """Of candidates that start at these offsets."""
    ends, rows = starts + traits["length"], np.arange(len(starts))
    before, after = around.side(starts, BEFORE), around.side(ends, AFTER)
    in_kana, entries = around.in_kana[starts], traits["entry"]
    cuts = [after.cut, both(after.cut, np.minimum(traits["stem_length"], 5)), after.character]
    sides = [tail for side in (before, after) for tail in (side.cut, both(side.kind, in_kana), side.character)]
    sides.append(np.where(entries == ABSENT, np.where(after.word == ABSENT, after.kind, after.word), ABSENT))

    homophones = np.flatnonzero(traits["is_homophone"])
    own = traits[homophones]
    sounds = around.sounds_near(starts[homophones], starts[homophones] + own["stem_length"], ends[homophones])
    shared = _cue_table().of(keys_of(own["entry"][:, None], sounds).ravel()).reshape(sounds.shape).sum(axis=1)
    cues = _CUES[np.where(own["has_cues"], np.minimum(shared, _MOST_SHARED_CUES), -1)]

    expressions, counted = np.flatnonzero(traits["expression"]), np.flatnonzero(before.kind == code("<名詞-数詞"))
    return [
        Features(rows, both(before.cut, in_kana), np.stack(cuts, axis=1)),
        Features(rows, traits["kind"], np.stack(sides, axis=1)),
        Features(rows, entries, np.hstack([before.neighbours, after.neighbours])),
        Features(counted, traits["counts"][counted], before.kind[counted, None]),
        Features(expressions, traits["first_in_expression"][expressions], before.kind[expressions, None]),
        Features(expressions, traits["expression"][expressions], after.kind[expressions, None]),
        Features(homophones, own["entry"], sounds),
        Features(homophones, np.full(len(own), code("homophone"), np.uint32), cues[:, None]),
    ]


def class_of(sense: Sense) -> str:
    return sense.classes[0] if sense.classes else "expression"


@lru_cache(maxsize=5_000)
def _of_form(entry: Entry, form: Form) -> tuple[str, ...]:
    first, alike = entry.senses[0], entry.spellings if form in entry.spellings else entry.readings
    return (
        "all",
        f"rank {entry.rank // 10} {form.rank < UNCOMMON}",
        f"used {frequency(entry)} {first.usually_kana}",
        f"level {listed_level(entry)}",
        f"written {'kana' if first.usually_kana else 'kanji' if entry.spellings else 'only'}",
        f"form {min(alike.index(form), 2)} {form.is_irregular}",
        f"dated {first.is_out_of_use}",
        f"class {class_of(first)}",
    )


def _usual_form(entry: Entry) -> str:
    return (entry.spellings or entry.readings)[0].text


def _conjugation_agrees(word: Word, entry: Entry) -> bool | None:
    """着る and 切る are both きる, but conjugate differently."""
    name = _VERB_TYPES.get(word.pos[4][:2])
    return _has_pos(entry, name) if name else None


@lru_cache(maxsize=10_000)
def _has_pos(entry: Entry, name: str) -> bool:
    return any(name in pos for sense in entry.senses for pos in sense.pos)


@cache
def _cue_table() -> Weights:
    """1 for an entry with one of its cues."""
    cues = all_cues()
    entries = codes(map(str, cues)).repeat([len(sounds) for sounds in cues.values()])
    sounds = list(map(cache(cue_code), (sound for sounds in cues.values() for sound in sounds)))
    return Weights(keys_of(entries, sounds), np.ones(len(sounds)))
