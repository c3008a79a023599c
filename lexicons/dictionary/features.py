"""The evidence for an entry, and for a sense of it, as named features. `training` learns a weight for each."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from analysis.scripts import HIRAGANA, KANJI, KATAKANA, has_kanji, is_kana
from analysis.words import Word, per_word
from lexicons.dictionary.candidates import Candidate, Lattice, Span, dictionary_reading
from lexicons.dictionary.entries import UNCOMMON, Entry, Form, Sense
from lexicons.dictionary.usage import CUE_REACH, cue_of, cues, frequency
from lexicons.jlpt.levels import listed_level

_SCRIPTS = {"kanji": re.compile(f"[{KANJI}]"), "kata": re.compile(f"[{KATAKANA}]"), "hira": re.compile(f"[{HIRAGANA}]")}
_SPACED_WORD = re.compile(f"(?<![^ 、「])([{HIRAGANA}]{{2,6}}?)(?:[はがをにでとのもへや]|から)[はも]?(?=[ 、])")
_COMPOUND = re.compile(f"[{KANJI}]{{3,}}")
_VERB_TYPES = {"五段": "Godan", "上一": "Ichidan", "下一": "Ichidan", "サ行": "suru", "カ行": "Kuru"}
_TRANSITIVITY = ("transitive verb", "intransitive verb")

Family = tuple[Any, ...]
"""A function that names some features, and its arguments. Many places share one, so its score can be kept."""


class Side(NamedTuple):
    """What stands on one side of an offset."""

    character: str
    """The nearest, or its script if it is no hiragana."""
    word: str
    kind: str
    neighbours: tuple[str, ...]
    """The word and its kind; and if it is a particle, the same for the word beyond it: "<を·本"."""
    cut: str
    """Whether Sudachi cuts here, and whether a space stands here."""


class Surroundings:
    """The sides of every offset of one text, each worked out once."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self._sides: dict[tuple[int, int], Side] = {}
        self._sounds, self._cuts = list(map(cue_of, lattice.words)), set(lattice.cuts)
        self._parts = [part for word in lattice.words for part in word.parts or [word]]
        self._part_cuts = list(accumulate((len(part.surface) for part in self._parts), initial=0))

    def side(self, offset: int, step: int) -> Side:
        if (side := self._sides.get((offset, step))) is None:
            side = self._sides[offset, step] = self._side(offset, step)
        return side

    def sounds_near(self, span: Span) -> set[str]:
        first, stop = bisect_right(self.lattice.cuts, span.start) - 1, bisect_left(self.lattice.cuts, span.end)
        sounds = {*self._sounds[max(0, first - CUE_REACH) : first], *self._sounds[stop : stop + CUE_REACH]}
        if span.start in self.lattice.in_kana:  # where spaces show the words better than Sudachi does
            sounds.update(*map(_SPACED_WORD.findall, self.lattice.around(span)))
        return sounds - {""}

    def _side(self, offset: int, step: int) -> Side:
        text, cuts = self.lattice.text, self._part_cuts
        beside = text[max(0, offset - 2) : offset][::-1] if step < 0 else text[offset : offset + 2]
        index = bisect_left(cuts, offset) - 1 if step < 0 else bisect_right(cuts, offset) - 1
        reach = self._parts[max(0, index - 3) : index + 1][::-1] if step < 0 else self._parts[index : index + 4]
        near = [word for word in reach if not word.surface.isspace()]
        leads_on = near and near[0].pos[0] in ("助詞", "助動詞")
        cut = ("cut" if offset in self._cuts else "uncut") + "_" * beside[:1].isspace()
        return _side_of(step, cut, beside.strip()[:1], *near[: 2 if leads_on else 1])


@lru_cache(maxsize=20_000)
def _side_of(step: int, cut: str, character: str, near: Word | None = None, beyond: Word | None = None) -> Side:
    arrow = "<" if step < 0 else ">"
    if near is None:
        return Side("", "", "", (arrow,), cut)
    word, script = near.surface if step < 0 else near.lemma, script_of(character)
    neighbours = [word, kind_of(near), *([f"{word}·{beyond.lemma}", f"{word}·{kind_of(beyond)}"] if beyond else [])]
    character = character if script in ("hira", "") else script
    return Side(character, word, kind_of(near), tuple(arrow + each for each in neighbours), cut)


def own_features(candidate: Candidate, stem_said: str, in_kana: bool) -> Iterator[str]:
    """Those that need no neighbours, so that frequent words repeat them. `stem_said` is empty without kanji."""
    span, entry = candidate
    said = dictionary_reading(span, stem_said) if entry and stem_said else ""
    words, length = span.words, min(span.stem_end - span.start, 7)
    script = "kanji" if said else script_of(words[0].surface if len(words) == 1 else span.form)
    setting = f"{script} {'kana' if in_kana else 'mixed'}"
    kinds = f"{kind_of(words[0])} {kind_of(words[-1])}" if len(words) > 1 else "".join(map(kind_of, words))
    if entry is None:
        yield from (f"bare {kinds}", f"bare {kinds} {setting}", f"bare {setting} {length} {words[0].is_known}")
        yield f"bare {kinds} {bool(words[0].parts)}"
        return

    shape = f"{'loose' if span.is_loose else 'cut'}{min(len(words), 3)}"
    form = written_form(entry, span)
    alike = entry.spellings if form in entry.spellings else entry.readings
    first = entry.senses[0]
    first_class = class_of(first)
    general = [
        "all",
        f"length {length}",
        f"via {span.via}",
        f"rank {entry.rank // 10} {form.rank < UNCOMMON}",
        f"used {frequency(entry)} {first.usually_kana}",
        f"level {listed_level(entry)}",
        f"written {'kana' if first.usually_kana else 'kanji' if entry.spellings else 'only'}",
        f"form {min(alike.index(form), 2)} {form.is_irregular}",
        f"dated {first.is_out_of_use}",
        f"class {first_class}",
    ]
    if said:
        readings = entry.readings_of(form)
        if len(words) > 1 and _COMPOUND.fullmatch(span.form):  # so many kanji are not together by chance
            general.append("said compound")
        else:
            general.append(f"said {min(readings.index(said), 1) if said in readings else 'otherwise'}")
            yield from (f"{entry.id} said {said}", f"is {kinds} said {said in readings}")
    if len(words) == 1:
        lemma = words[0].lemma
        general.append(f"lemma {lemma in entry.forms} {has_kanji(lemma)} {_usual_form(entry) == lemma}")
        general.append(f"type {_conjugation_agrees(words[0], entry)}")
        yield from (f"is {kinds} may be {each}" for each in entry.classes)
        yield f"{entry.id} lemma {lemma}"
    for feature in general:
        yield from (f"{feature} {shape}", f"{feature} {setting}", f"{feature} {shape} {setting}")
    if len(words) > 1:
        pattern = " ".join(word.surface if word.pos[0] == "助詞" else word.pos[0] for word in words)
        yield f"is {pattern} {entry.is_common}"
        yield f"starts {words[0].surface}"
        yield f"finishes {words[-1].lemma}"
    yield from (f"is {kinds} {shape}", f"is {kinds} as {first_class}", f"is {kinds} {entry.is_common} {script}")
    yield from (f"{entry.id}", f"{entry.id} {span.form} {setting}", f"{entry.id} is {kinds}")
    if words and words[-1].pos[4] != "*":
        ending = span.endings[0].surface if span.endings else ""
        yield f"joins {words[-1].pos[4]} {words[-1].pos[5]} {ending}"
        yield f"ends {span.endings[-1].lemma if span.endings else words[-1].pos[5]} {shape} {span.via == 'surface'}"
        yield f"{entry.id} ends {ending}"


def context_features(candidate: Candidate, around: Surroundings, offset: int = 0) -> list[Family]:
    """Of the candidate as it would stand `offset` further on."""
    span, entry = candidate
    start, end = span.start + offset, span.end + offset
    before, after = around.side(start, -1), around.side(end, 1)
    in_kana = start in around.lattice.in_kana
    kind = class_of(entry.senses[0]) if entry else f"bare {kind_of(span.words[0])}"
    families: list[Family] = [
        (_cut_features, before.cut, after.cut, after.character, in_kana, min(span.stem_end - span.start, 5)),
        (_side_features, kind, "<", before.cut, before.kind, before.character, in_kana),
        (_side_features, kind, ">", after.cut, after.kind, after.character, in_kana),
    ]
    if entry is None:
        return [*families, (_each_with, kind, (f">{after.word}",))]
    families += [(_each_with, entry.id, before.neighbours), (_each_with, entry.id, after.neighbours)]
    if before.kind == "名詞-数詞":
        families.append((_each_with, "counts", (entry.is_counter,)))
    if len(span.words) > 1:
        sides = f"{kind_of(span.words[0])} <{before.kind}", f"{kind} >{after.kind}"
        families.append((_each_with, "expression", sides))
    if len(span.form) > 1 and entry.spellings and is_kana(span.form):
        sounds = around.sounds_near(candidate.moved(offset).span)
        shared = ("cues", (min(len(cues(entry) & sounds), 3),)) if cues(entry) else ("no", ("cues",))
        families += [(_each_with, *shared), (_each_with, f"{entry.id} near", tuple(sounds))]
    return families


def features_in(family: Family) -> list[str]:
    make, *arguments = family
    return list(make(*arguments))


def _cut_features(before: str, after: str, character: str, in_kana: bool, length: int) -> Iterator[str]:
    yield f"cuts {before} {after} {in_kana}"
    yield f"cuts {before} {after} {in_kana} {length}"
    yield f"cuts {before} >'{character} {in_kana}"


def _side_features(kind: str, arrow: str, cut: str, neighbour: str, character: str, in_kana: bool) -> Iterator[str]:
    yield from (f"{kind} {arrow}{cut}", f"{kind} {arrow}{neighbour} {in_kana}", f"{kind} {arrow}'{character}")


def _each_with(head: object, tails: tuple[object, ...]) -> list[str]:
    return [f"{head} {tail}" for tail in tails]


def sense_features(candidate: Candidate, sense: Sense, around: Surroundings) -> list[str]:
    span, entry = candidate
    assert entry is not None
    before, after = around.side(span.start, -1), around.side(span.end, 1)
    kind = kind_of(span.words[-1]) if span.words else ""
    position = entry.senses.index(sense)
    key = f"{entry.id}.{sense.number}"
    features = [
        f"sense {min(position, 6)}",
        f"sense {position == 0} of {min(len(entry.senses), 6)}",
        f"sense kana {sense.usually_kana} {script_of(span.form)}",
        f"sense dated {sense.is_out_of_use}",
        f"sense limited {bool(sense.only)}",
        key,
        f"{key} {span.form}",
        f"{key} is {kind}",
        f"{key} ends {span.endings[0].lemma if span.endings else ''}",
        *(f"{key} {neighbour}" for neighbour in before.neighbours + after.neighbours),
        *(f"{key} near {sound}" for sound in around.sounds_near(span)),
    ]
    for pos in map(_short, sense.pos):
        features += [f"sense {pos} is {kind}", f"sense {pos} <{before.kind}", f"sense {pos} >{after.kind}"]
        features += [f"sense {pos} <'{before.character}", f"sense {pos} >'{after.character}"]
    return features


def written_form(entry: Entry, span: Span) -> Form:
    return entry.forms.get(span.form) or entry.readings[0]


def class_of(sense: Sense) -> str:
    return sense.classes[0] if sense.classes else "expression"


@per_word
def kind_of(word: Word) -> str:
    """Sudachi's part of speech, as far as it tells words apart."""
    return "-".join(field for field in word.pos[: 3 if word.pos[0] in ("名詞", "接尾辞") else 2] if field != "*")


@lru_cache(maxsize=50_000)
def script_of(text: str) -> str:
    return next((name for name, pattern in _SCRIPTS.items() if pattern.search(text)), "other" if text.isalnum() else "")


def _usual_form(entry: Entry) -> str:
    return (entry.spellings or entry.readings)[0].text


def _conjugation_agrees(word: Word, entry: Entry) -> bool | None:
    """着る and 切る are both きる, but conjugate differently."""
    name = _VERB_TYPES.get(word.pos[4][:2])
    return any(name in pos for sense in entry.senses for pos in sense.pos) if name else None


@lru_cache
def _short(pos: str) -> str:
    """All conjugations are one: they never tell senses apart."""
    return "verb" if "dan verb" in pos and pos not in _TRANSITIVITY else pos[:24]
