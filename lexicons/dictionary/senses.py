"""Which sense of its entry a word has, by the weights that `training` learnt."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.scripts import to_hiragana
from lexicons.dictionary.candidates import RUNS_CACHED, Candidate
from lexicons.dictionary.entries import Entry, Sense
from lexicons.dictionary.surroundings import AFTER, BEFORE, Surroundings, kind_of, script_of
from lexicons.dictionary.weights import ABSENT, UNIT, Features, Indexes, code, shipped_weights

_MOST_POS = 7
_HOPELESS = 10 * UNIT
_TRANSITIVITY = ("transitive verb", "intransitive verb")

HEADS = np.dtype([("sense", np.uint32), ("pos", np.uint32, _MOST_POS)])
_SCORED = np.dtype([("position", np.int32), ("score", np.int32), ("heads", HEADS)])


class Use(NamedTuple):
    """What a word shows of its sense, without its neighbours."""

    entry: Entry
    positions: tuple[int, ...]
    """Of the senses that its spelling and reading allow."""
    form: str
    kind: str
    ending: str

    @classmethod
    def of(cls, candidate: Candidate) -> "Use":
        span, entry = candidate.span, candidate.entry
        assert entry is not None
        kind = kind_of(span.words[-1]) if span.words else ""
        return cls(entry, possible_senses(candidate), span.form, kind, span.endings[0].lemma if span.endings else "")


def possible_senses(candidate: Candidate) -> tuple[int, ...]:
    """Their positions, but for those that are limited to another spelling or reading. Kana may stand for any."""
    entry = candidate.entry
    assert entry is not None
    every = tuple(range(len(entry.senses)))
    if not any(sense.only for sense in entry.senses):
        return every
    form, reading = candidate.form, candidate.reading
    ours = {form.text, *(each.text for each in entry.readings if to_hiragana(each.text) == reading)}
    if form in entry.readings:
        ours.update(each.text for each in entry.spellings)
    return tuple(at for at in every if not entry.senses[at].only or ours.intersection(entry.senses[at].only)) or every


def likeliest_senses(candidates: Sequence[Candidate], starts: Indexes, around: Surroundings) -> list[int]:
    """For candidates that start at these offsets, the position of each one's sense. 0 where it has no entry."""
    packed = list(map(_rows_of, candidates))
    rows = np.frombuffer(b"".join(packed), _SCORED)
    counts = np.fromiter(map(len, packed), np.intp, len(packed)) // _SCORED.itemsize
    firsts = np.cumsum(counts) - counts
    positions = rows["position"][firsts]
    if len(doubtful := np.flatnonzero(counts > 1)):
        rows, counts = rows[(counts > 1).repeat(counts)], counts[doubtful]
        context = context_features(
            rows["heads"], [candidates[at] for at in doubtful.tolist()], starts[doubtful], counts, around
        )
        scores = rows["score"] + shipped_weights().totals(context, len(rows))
        # The earlier of two senses wins a tie.
        best = np.maximum.reduceat(scores * 2**16 - rows["position"], np.cumsum(counts) - counts)
        positions[doubtful] = -best % 2**16
    return positions.tolist()


def own_features(use: Use, position: int) -> list[str]:
    sense = use.entry.senses[position]
    key = _key(use.entry, sense)
    return [
        f"sense {min(position, 6)}",
        f"sense {position == 0} of {min(len(use.entry.senses), 6)}",
        f"sense kana {sense.usually_kana} {script_of(use.form)}",
        f"sense dated {sense.is_out_of_use}",
        f"sense limited {bool(sense.only)}",
        *(key, f"{key} {use.form}", f"{key} is {use.kind}", f"{key} ends {use.ending}"),
        *(f"sense {_short(pos)} is {use.kind}" for pos in sense.pos),
    ]


def heads_of(entry: Entry, sense: Sense) -> tuple[int, tuple[int, ...]]:
    """A row of `HEADS`."""
    return code(_key(entry, sense)), _pos_heads(sense.pos)


def context_features(
    heads: NDArray[np.void], candidates: Sequence[Candidate], starts: Indexes, counts: Indexes, around: Surroundings
) -> list[Features]:
    """`heads` has a row for each sense, and `counts` says how many of them each candidate has."""
    ends = starts + np.array([each.length for each in candidates], np.intp)
    before, after = around.side(starts, BEFORE), around.side(ends, AFTER)
    sounds = around.sounds_near(starts, starts + np.array([len(each.span.stem) for each in candidates], np.intp), ends)
    sounds = sounds[:, sounds.any(axis=0)]
    kinds = np.stack([before.kind, after.kind, before.character, after.character], axis=1)
    owners = np.arange(len(starts)).repeat(counts)
    known, (rows, columns) = np.flatnonzero(heads["sense"]), heads["pos"].nonzero()
    return [
        Features(known, heads["sense"][known], np.hstack([before.neighbours, after.neighbours, sounds])[owners[known]]),
        Features(rows, heads["pos"][rows, columns], kinds[owners[rows]]),
    ]


@lru_cache(maxsize=RUNS_CACHED)
def _rows_of(candidate: Candidate) -> bytes:
    return _scored(Use.of(candidate)) if candidate.entry and len(candidate.entry.senses) > 1 else _ONLY_SENSE


@lru_cache(maxsize=30_000)
def _scored(use: Use) -> bytes:
    """A row of `_SCORED` for each sense that some neighbours could make the likeliest."""
    weights = shipped_weights()
    by_heads: dict[tuple[int, tuple[int, ...]], tuple[int, int]] = {}
    for position in use.positions:
        key, pos = heads_of(use.entry, use.entry.senses[position])
        heads, score = (
            (key if weights.depends_on_place(key) else ABSENT, pos),
            weights.total(own_features(use, position)),
        )
        if heads not in by_heads or score > by_heads[heads][1]:
            by_heads[heads] = position, score
    least = max(score for _, score in by_heads.values()) - _HOPELESS
    rows = [(position, score, heads) for heads, (position, score) in by_heads.items() if score > least]
    return np.array(rows, _SCORED).tobytes()


_ONLY_SENSE = bytes(_SCORED.itemsize)


def _key(entry: Entry, sense: Sense) -> str:
    return f"{entry.id}.{sense.number}"


@lru_cache(maxsize=2_000)
def _pos_heads(tags: tuple[str, ...]) -> tuple[int, ...]:
    return (*(code(f"sense {_short(pos)}") for pos in tags), *[ABSENT] * _MOST_POS)[:_MOST_POS]


@lru_cache
def _short(pos: str) -> str:
    """All conjugations are one: they never tell senses apart."""
    return "verb" if "dan verb" in pos and pos not in _TRANSITIVITY else pos[:24]
