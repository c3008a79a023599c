"""What stands around each offset of some texts, as the tails of features. All the texts are read as one array."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.scripts import HIRAGANA, KANJI, KATAKANA
from analysis.words import Word, per_word
from lexicons.dictionary.lattice import REACH, Lattice
from lexicons.dictionary.usage import CUE_REACH, cue_of
from lexicons.dictionary.weights import ABSENT, Codes, Indexes, both, code, codes

BEFORE, AFTER = "<>"

_SCRIPTS = {"kanji": re.compile(f"[{KANJI}]"), "kata": re.compile(f"[{KATAKANA}]"), "hira": re.compile(f"[{HIRAGANA}]")}
_SPACED_WORD = re.compile(f"(?<![^ 、「])([{HIRAGANA}]{{2,6}}?)(?:[はがをにでとのもへや]|から)[はも]?(?=[ 、])")
_CUTS = ("uncut", "cut", "uncut_", "cut_")
_WINDOW = np.arange(CUE_REACH)

_EDGE = Word("\0", "", "", "", ("",) * 6, (), is_known=False, is_content=False)
"""It stands before and after each text. No folded text has this character."""
_UNIT = np.dtype(
    [(name, np.uint32) for name in ("length", "starts_word", "is_solid", "leads_on", "cue", "lemma", "kind")]
    + [(arrow + name, np.uint32) for arrow in (BEFORE, AFTER) for name in ("word", "kind")]
)


class Side(NamedTuple):
    """What stands on one side of each of some offsets."""

    neighbours: Codes
    """A row of four: the nearest word and its kind; and if it is a particle, that word with each of the one beyond."""
    character: Codes
    """The nearest, or its script if it is no hiragana."""
    cut: Codes
    """Whether Sudachi cuts here, and whether a space stands here."""

    @property
    def word(self) -> Codes:
        return self.neighbours[:, 0]

    @property
    def kind(self) -> Codes:
        return self.neighbours[:, 1]


class Surroundings:
    """Offsets count in all the texts together, in which each begins at its place in `starts`."""

    def __init__(self, lattices: Sequence[Lattice]) -> None:
        self.starts = np.fromiter(accumulate([len(each.text) + 1 for each in lattices], initial=1), np.intp)
        self._text = "\0".join(["", *(each.text for each in lattices), ""])
        words = chain.from_iterable(((_EDGE,), each.words) for each in lattices)
        units = np.frombuffer(b"".join(map(_units, chain(*words, [_EDGE]))), _UNIT)
        unit_at = np.arange(len(units)).repeat(units["length"])

        self.in_kana = np.zeros(len(self._text), bool)
        starts = zip(self.starts.tolist(), lattices, strict=False)
        self.in_kana[[start + offset for start, each in starts for offset in each.in_kana]] = True

        self._solid = units[units["is_solid"] > 0]
        self._is_space = units["is_solid"][unit_at] == 0
        self._solid_at = np.cumsum(units["is_solid"], dtype=np.intp)[unit_at] - 1
        self._word_at = np.cumsum(units["starts_word"], dtype=np.intp)[unit_at] - 1
        self._cues = units["cue"][units["starts_word"] > 0]
        self._characters = np.fromiter(map(_character, self._text), np.uint32, len(self._text))

    def side(self, offsets: Indexes, arrow: str) -> Side:
        """Spaces are looked past."""
        step = 1 if arrow == AFTER else -1
        beside = offsets if arrow == AFTER else offsets - 1
        is_space = self._is_space[beside]
        nearest = self._solid_at[beside] + (is_space & (arrow == AFTER))
        near, beyond = self._solid[nearest], self._solid.take(nearest + step, mode="clip")
        word, leads_on = near[f"{arrow}word"], near["leads_on"] & (beyond["kind"] != ABSENT)
        further = (both(word, beyond[name]) * leads_on for name in ("lemma", "kind"))
        is_cut = self._word_at[offsets] != self._word_at[offsets - 1]
        return Side(
            np.stack([word, near[f"{arrow}kind"], *further], axis=1),
            both(code(arrow), self._characters[beside + step * is_space]),
            _CUT_CODES[arrow][is_cut + 2 * is_space],
        )

    def sounds_near(self, starts: Indexes, stem_ends: Indexes, ends: Indexes) -> Codes:
        """For each span a row of the different cues around it."""
        texts = self.starts.searchsorted(starts, "right") - 1
        firsts, stops = self._word_at[self.starts[texts] - 1], self._word_at[self.starts[texts + 1] - 1]
        before = np.maximum((self._word_at[starts] - 1)[:, None] - _WINDOW, firsts[:, None])
        after = np.minimum((self._word_at[ends - 1] + 1)[:, None] + _WINDOW, stops[:, None])
        sounds = np.hstack([self._cues[before], self._cues[after], self._spaced_words(starts, stem_ends)])
        sounds.sort()
        sounds[:, 1:][sounds[:, 1:] == sounds[:, :-1]] = ABSENT
        return sounds

    def _spaced_words(self, starts: Indexes, stem_ends: Indexes) -> NDArray[np.uint32]:
        """In kana, spaces show the words better than Sudachi does."""
        found: dict[int, list[int]] = {}
        rows = np.flatnonzero(self.in_kana[starts])
        for row, start, end in zip(rows.tolist(), starts[rows].tolist(), stem_ends[rows].tolist(), strict=True):
            before = self._text[max(0, start - REACH) : start].rpartition("\0")[2]
            after = self._text[end : end + REACH].partition("\0")[0]
            if spaced := _spaced_cues(before) + _spaced_cues(after):
                found[row] = spaced
        sounds = np.zeros((len(starts), max(map(len, found.values()), default=0)), np.uint32)
        for row, spaced in found.items():
            sounds[row, : len(spaced)] = spaced
        return sounds


def cue_code(sound: str) -> int:
    return code(f"near {sound}") if sound else ABSENT


@per_word
def kind_of(word: Word) -> str:
    """Sudachi's part of speech, as far as it tells words apart."""
    return "-".join(field for field in word.pos[: 3 if word.pos[0] in ("名詞", "接尾辞") else 2] if field != "*")


@lru_cache(maxsize=50_000)
def script_of(text: str) -> str:
    return next((name for name, pattern in _SCRIPTS.items() if pattern.search(text)), "other" if text.isalnum() else "")


_CUT_CODES = {arrow: codes(arrow + cut for cut in _CUTS) for arrow in (BEFORE, AFTER)}


@per_word
def _units(word: Word) -> bytes:
    """A row of `_UNIT` for each of its shortest units."""
    if word is _EDGE:
        row = (1, True, True, False, ABSENT, ABSENT, ABSENT, ABSENT, code(BEFORE), ABSENT, code(AFTER))
        return np.array([row], _UNIT).tobytes()
    rows = [
        (
            *(len(unit.surface), index == 0, not unit.surface.isspace(), unit.pos[0] in ("助詞", "助動詞")),
            *(cue_code(cue_of(word)), code(unit.lemma), code(kind_of(unit))),
            *map(code, (BEFORE + unit.surface, BEFORE + kind_of(unit), AFTER + unit.lemma, AFTER + kind_of(unit))),
        )
        for index, unit in enumerate(word.parts or (word,))
    ]
    return np.array(rows, _UNIT).tobytes()


@lru_cache(maxsize=20_000)
def _character(character: str) -> int:
    script = script_of(character)
    return code(character.strip(" \n\0") if script in ("hira", "") else script)


@lru_cache(maxsize=256)
def _spaced_cues(text: str) -> list[int]:
    return list(map(cue_code, _SPACED_WORD.findall(text)))
