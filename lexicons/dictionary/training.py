"""Learns the weights of `features` from marked texts.

Entries are learnt as a conditional random field over paths, from marks that may leave words out. Senses are learnt as
a logistic regression among the senses of the marked entry.
"""

import gzip
import random
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from analysis.batches import batched
from analysis.normalise import normal_form
from analysis.tokens import analyse
from extraction.json_lines import read_json_lines
from lexicons.dictionary import features, marks, senses
from lexicons.dictionary.bundled import Edition, all_spellings
from lexicons.dictionary.candidates import Candidate
from lexicons.dictionary.entries import Sense
from lexicons.dictionary.lattice import Lattice
from lexicons.dictionary.marks import Mark, MarkedText
from lexicons.dictionary.readings import COMPOUNDS_FILE, count_compounds
from lexicons.dictionary.surroundings import BEFORE, Surroundings
from lexicons.dictionary.usage import USAGE_FILE, count_usage
from lexicons.dictionary.weights import ANYWHERE, UNIT, WEIGHTS_FILE, Features, Weights, code, codes

Vector = NDArray[np.float64]
Learnt = dict[int, float]
"""The weight of each feature, by its key."""

_SHARE_IN_KANA = 0.35
_SHARE_SPACED = 0.6
_ENTRY_PENALTY = 0.5
_SENSE_PENALTY = 0.8
_UNMARKED_SENSE = 0.25
"""The weight of a word with no sense marked, as an example of the first. It is that more often than not."""
_TRANSLATED = code("translated")
_TRANSLATED_SENSE = 0.4
_OWN_EXAMPLE = 3
_OPENING = 5000
_ITERATIONS = 90
_SMALLEST_WEIGHT = 0.08
_IMPOSSIBLE = -1e4
_TEXTS_AT_ONCE = 500


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("marked", type=Path, help="sentences with the headword and sense of each word")
    parser.add_argument("translated", type=Path, help='sentences with their English, as "text" and "en"')
    parser.add_argument("prose", type=Path, nargs="*", help="more texts to count words in")
    parser.add_argument("--without", type=Path, help="the sentences to measure on, which are not learnt from")


def run_training(marked: Path, translated: Path, prose: list[Path], without: Path | None, **options: object) -> str:
    """The choice of entries, senses and readings."""
    unseen = {_letters(row["text"]) for row in read_json_lines(without)} if without else set()
    rows = [row for row in read_json_lines(marked) if _letters(row["text"]) not in unseen]
    translations = {
        row["text"]: row["en"] for row in read_json_lines(translated) if _letters(row["text"]) not in unseen
    }
    # Counts taken from the marked sentences would look more telling in training than they are.
    taken = {_letters(row["text"]) for row in rows}
    texts = [text for text in translations if _letters(text) not in taken]
    texts += [row["text"][:_OPENING] for path in prose for row in read_json_lines(path)]
    write_lines(count_compounds(all_spellings()), COMPOUNDS_FILE)
    write_lines(count_usage(texts), USAGE_FILE)
    weights = learn_weights(rows, translations)
    as_weights(weights).save(WEIGHTS_FILE)
    return f"Wrote {len(weights):,} weights to {WEIGHTS_FILE}, and two tables beside it."


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def learn_weights(marked: Iterable[dict[str, Any]], translations: dict[str, str]) -> Learnt:
    """`marked` holds rows as `marks.marked_by_people` takes them; `translations` has the English of other sentences."""
    by_people = marks.renumbered(
        list(map(marks.marked_by_people, marked)),
        {normal_form(text): english for text, english in translations.items()},
    )
    taken = {each.text for each in by_people}
    translated = [
        (marks.marked_by_kanji(text), en) for text, en in translations.items() if normal_form(text) not in taken
    ]
    own = list(marks.own_examples())
    return _learn_entries(by_people, [each for each, _ in translated], own) | learn_senses(
        [(by_people, 1), (own, _OWN_EXAMPLE), (list(marks.with_senses(translated)), _TRANSLATED_SENSE)]
    )


def write_lines(lines: Iterable[str], path: Path) -> None:
    path.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


def as_weights(learnt: Learnt) -> Weights:
    return Weights(np.fromiter(learnt, np.uint64), np.rint(np.fromiter(learnt.values(), float) * UNIT))


class _Edge(NamedTuple):
    start: int
    end: int
    candidate: Candidate

    @property
    def stem_end(self) -> int:
        return self.start + len(self.candidate.span.stem)


class _Examples:
    """Rows of features, as a sparse matrix."""

    def __init__(self) -> None:
        self._count = 0
        self._rows: list[NDArray[np.int32]] = []
        self._keys: list[NDArray[np.uint64]] = []

    def add(self, own: Sequence[Sequence[str]], context: list[Features]) -> None:
        """Some more rows: for each the features that need no place, and for all those that do."""
        rows = np.arange(len(own)).repeat(list(map(len, own)))
        unplaced = Features(rows, codes(name for names in own for name in names), np.full((len(rows), 1), ANYWHERE))
        for block in (unplaced, *context):
            present = np.logical_and(block.heads[:, None], block.tails)
            self._rows.append((self._count + block.rows[present.nonzero()[0]]).astype(np.int32))
            self._keys.append(block.keys[present])
        self._count += len(own)

    def fit(self, loss: Callable[[Vector], tuple[float, Vector]], penalty: float) -> Learnt:
        """`loss` takes the rows' scores, and gives its gradient too. A feature that is seen once is left out."""
        keys, columns, counts = np.unique(np.concatenate(self._keys), return_inverse=True, return_counts=True)
        places = np.concatenate(self._rows), columns
        matrix = csr_array((np.ones(len(columns), np.float32), places), (self._count, len(keys)))[:, counts > 1]
        keys, counts = keys[counts > 1], counts[counts > 1]
        scale = counts**-0.25  # or the few frequent features would take all the iterations

        def objective(scaled: Vector) -> tuple[float, Vector]:
            weights = scaled * scale
            value, gradient = loss((matrix @ weights.astype(np.float32)).astype(float))
            gradient = matrix.T @ gradient.astype(np.float32) + penalty * weights
            return value + penalty / 2 * float(weights @ weights), gradient * scale

        found = minimize(objective, np.zeros(len(keys)), jac=True, method="L-BFGS-B", options={"maxiter": _ITERATIONS})
        pairs = zip(keys.tolist(), (found.x * scale).tolist(), strict=True)
        return {key: weight for key, weight in pairs if abs(weight) >= _SMALLEST_WEIGHT}


class _Paths:
    """Sums over all paths of all texts at once. A node is an offset of a text."""

    def __init__(self, edges: list[tuple[int, int, int, int]], lengths: list[int]) -> None:
        self._texts, offsets, ends, _ = np.array(edges).T
        self._firsts = np.cumsum([0, *(length + 1 for length in lengths[:-1])])
        self._lasts = self._firsts + lengths
        self._starts, self._ends = self._firsts[self._texts] + offsets, self._firsts[self._texts] + ends
        self._steps = [np.flatnonzero(offsets == offset) for offset in range(max(lengths))]

    def sum(self, scores: Vector) -> tuple[Vector, Vector]:
        """For each text the log of the sum over its paths, and for each edge its share of that sum."""
        forward, backward = np.full((2, self._lasts[-1] + 1), -np.inf)
        forward[self._firsts] = backward[self._lasts] = 0
        for step in self._steps:
            np.logaddexp.at(forward, self._ends[step], forward[self._starts[step]] + scores[step])
        for step in reversed(self._steps):
            np.logaddexp.at(backward, self._starts[step], backward[self._ends[step]] + scores[step])
        totals = forward[self._lasts]
        return totals, np.exp(forward[self._starts] + scores + backward[self._ends] - totals[self._texts])


def _learn_entries(by_people: list[MarkedText], by_kanji: list[MarkedText], own: list[MarkedText]) -> Learnt:
    chance = random.Random(0)
    chosen = [each for each in by_people if chance.random() < _SHARE_IN_KANA] + list(marks.with_homophones(by_kanji))
    in_kana = [marks.in_kana(each, chance.random() < _SHARE_SPACED) for each in chosen]
    own = own + [marks.in_kana(each, spaced) for each in own for spaced in (True, False)]
    return learn_paths(by_people + in_kana + own * _OWN_EXAMPLE)


def learn_paths(texts: list[MarkedText]) -> Learnt:
    examples, edges = _Examples(), []
    lengths: list[int] = []
    for around, batch in _in_batches(texts):
        own, traits, starts = [], [], []
        for marked, lattice, first in batch:
            every = _edges(lattice)
            if allowed := set(_on_a_path(_allowed(every, marked), len(lattice.text))):
                for edge in every:
                    family, rest = features.own_features(edge.candidate, edge.start in lattice.in_kana)
                    own.append([*features.features_in(family), *rest])
                    traits.append(features.packed_traits(edge.candidate))
                    starts.append(first + edge.start)
                    edges.append((len(lengths), edge.start, edge.end, int(edge in allowed)))
                lengths.append(len(lattice.text))
        rows = np.frombuffer(b"".join(traits), features.TRAITS)
        examples.add(own, features.context_features(rows, np.array(starts, np.intp), around))
    paths = _Paths(edges, lengths)
    barred = np.array([0 if is_allowed else _IMPOSSIBLE for *_, is_allowed in edges])

    def loss(scores: Vector) -> tuple[float, Vector]:
        (every, expected), (right, wanted) = paths.sum(scores), paths.sum(scores + barred)
        return (every - right).sum(), expected - wanted

    return examples.fit(loss, _ENTRY_PENALTY)


def learn_senses(weighted: list[tuple[list[MarkedText], float]]) -> Learnt:
    examples, sizes, wanted = _Examples(), [], []
    guessed: set[int] = set()
    for texts, weight in weighted:
        for around, batch in _in_batches(texts):
            own, heads, words, starts, counts, guesses = [], [], [], [], [], []
            for start, candidate, mark in _marked_words(batch):
                use = senses.Use.of(candidate)
                possible = [use.entry.senses[position] for position in use.positions]
                by_grammar = _unmarked_sense(start, possible, around)
                is_marked = mark.sense and not (mark.is_guess and by_grammar is not possible[0])
                number = mark.sense if is_marked else by_grammar.number
                if len(possible) > 1 and any(sense.number == number for sense in possible):
                    own += [senses.own_features(use, position) for position in use.positions]
                    heads += [senses.heads_of(use.entry, sense) for sense in possible]
                    wanted += [
                        (weight if is_marked else _UNMARKED_SENSE) * (each.number == number) for each in possible
                    ]
                    guesses += [mark.is_guess] * len(possible)
                    words.append(candidate)
                    starts.append(start)
                    counts.append(len(possible))
            if words:
                rows, guess_rows = np.array(heads, senses.HEADS), np.flatnonzero(guesses)
                context = senses.context_features(rows, words, np.array(starts), np.array(counts), around)
                # Translations favour senses with common English words. This feature takes that up, and is dropped.
                bias = Features(guess_rows, rows["sense"][guess_rows], np.full((len(guess_rows), 2), _TRANSLATED))
                examples.add(own, [*context, bias])
                guessed.update(bias.keys[:, 0].tolist())
                sizes += counts
    group_of, target = np.arange(len(sizes)).repeat(sizes), np.array(wanted)
    weight_of = np.bincount(group_of, target)[group_of]

    def loss(scores: Vector) -> tuple[float, Vector]:
        logs = scores - np.log(np.bincount(group_of, np.exp(scores)))[group_of]
        return -target @ logs, weight_of * np.exp(logs) - target

    return {key: weight for key, weight in examples.fit(loss, _SENSE_PENALTY).items() if key not in guessed}


def _unmarked_sense(start: int, possible: list[Sense], around: Surroundings) -> Sense:
    """The first, unless the grammar calls for another: an auxiliary after a te-form, or a counter after a number."""
    word, kind, *_ = around.side(np.array([start]), BEFORE).neighbours[0].tolist()
    if word in (code("<て"), code("<で")) and kind == code("<助詞-接続助詞"):
        return next((sense for sense in possible if sense.is_auxiliary), possible[0])
    return next((sense for sense in possible if "counter" in sense.pos and kind == code("<名詞-数詞")), possible[0])


def _in_batches(texts: list[MarkedText]) -> Iterator[tuple[Surroundings, list[tuple[MarkedText, Lattice, int]]]]:
    """Each text with its lattice, and its start in the surroundings."""
    for batch in batched(texts, _TEXTS_AT_ONCE):
        lattices = [Lattice(analyse(marked.text).words) for marked in batch]
        around = Surroundings(lattices)
        yield around, list(zip(batch, lattices, around.starts.tolist(), strict=False))


def _edges(lattice: Lattice) -> list[_Edge]:
    """Every candidate, however hopeless, in the order of their starts."""
    found: dict[tuple[int, int, int | None], _Edge] = {}
    for start, options, ruby in lattice.proposals(Edition()):
        for each in options.candidates(ruby):
            found.setdefault((start, each.length, each.entry_id), _Edge(start, start + each.length, each))
    return _on_a_path(sorted(found.values(), key=lambda edge: edge.start), len(lattice.text))


def _on_a_path(edges: list[_Edge], length: int) -> list[_Edge]:
    """Without those that no run of edges from the start of the text to its end passes through."""
    reached, leading = {0}, {length}
    for start, end, _ in edges:
        if start in reached:
            reached.add(end)
    for start, end, _ in reversed(edges):
        if end in leading:
            leading.add(start)
    return [edge for edge in edges if edge.start in reached and edge.end in leading]


def _marked_words(batch: list[tuple[MarkedText, Lattice, int]]) -> Iterator[tuple[int, Candidate, Mark]]:
    for marked, lattice, first in batch:
        edges = _edges(lattice)
        for mark in marked.marks:
            if len(mark.entries) == 1 and (fitting := [each for each in edges if _fits(each, mark)]):
                yield first + mark.start, max(fitting, key=lambda each: each.end).candidate, mark


def _fits(edge: _Edge, mark: Mark) -> bool:
    """Marks differ in how many endings they take in."""
    return edge.start == mark.start and edge.stem_end <= mark.end and edge.candidate.entry in mark.entries


def _holds(outer: _Edge, inner: _Edge) -> bool:
    is_longer = outer.stem_end - outer.start > inner.stem_end - inner.start
    is_around = outer.start <= inner.start and inner.stem_end <= outer.stem_end
    return is_longer and is_around and len(outer.candidate.span.form) > 2


def _allowed(edges: list[_Edge], marked: MarkedText) -> list[_Edge]:
    """Those that agree with the marks. Names are never marked, so what Sudachi calls a name and no mark has is one."""
    settled: dict[int, list[_Edge]] = {}
    for mark in marked.marks:
        if fitting := [each for each in edges if _fits(each, mark)]:
            longest = max(each.end for each in fitting if each.end <= mark.end or each is fitting[0])
            fitting = [each for each in fitting if each.end >= longest]
            shortest = min(each.end for each in fitting)
            if mark.is_guess:
                fitting += [each for each in edges if each.candidate.entry and _holds(each, fitting[0])]
            settled |= dict.fromkeys(range(mark.start, shortest), fitting)
    covered = {offset for mark in marked.marks for offset in range(mark.start, mark.end)}
    for each in edges:
        offsets, candidate = range(each.start, each.end), each.candidate
        if candidate.entry is None and candidate.span.words[0].pos[2] == "人名" and covered.isdisjoint(offsets):
            settled |= {offset: [each] for offset in offsets}
    return [each for each in edges if all(each in settled.get(at, [each]) for at in range(each.start, each.end))]
