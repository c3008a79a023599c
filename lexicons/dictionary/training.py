"""Learns the weights of `features` from marked texts.

Entries are learnt as a conditional random field over paths, from marks that may leave words out. Senses are learnt as
a logistic regression among the senses of the marked entry.
"""

import gzip
import random
from argparse import ArgumentParser
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from analysis.normalise import normal_form
from analysis.scripts import has_kanji
from analysis.tokens import analyse
from extraction.json_lines import read_json_lines
from lexicons.dictionary import marks
from lexicons.dictionary.bundled import Edition, all_spellings
from lexicons.dictionary.candidates import Candidate, Lattice, Span, on_a_path
from lexicons.dictionary.entries import Sense
from lexicons.dictionary.features import Surroundings, context_features, features_in, own_features, sense_features
from lexicons.dictionary.marks import Mark, MarkedText
from lexicons.dictionary.ranking import WEIGHTS_FILE, possible_senses
from lexicons.dictionary.readings import COMPOUNDS_FILE, count_compounds
from lexicons.dictionary.usage import USAGE_FILE, count_usage

Vector = NDArray[np.float64]

_SHARE_IN_KANA = 0.35
_SHARE_SPACED = 0.6
_ENTRY_PENALTY = 0.5
_SENSE_PENALTY = 0.8
_UNMARKED_SENSE = 0.25
"""The weight of a word with no sense marked, as an example of the first. It is that more often than not."""
_TRANSLATED = "translated"
_TRANSLATED_SENSE = 0.4
_OWN_EXAMPLE = 3
_OPENING = 5000
_ITERATIONS = 90
_SMALLEST_WEIGHT = 0.08
_IMPOSSIBLE = -1e4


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
    write_lines(weight_lines(weights), WEIGHTS_FILE)
    return f"Wrote {len(weights):,} weights to {WEIGHTS_FILE}, and two tables beside it."


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def learn_weights(marked: Iterable[dict[str, Any]], translations: dict[str, str]) -> dict[str, float]:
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


def weight_lines(weights: dict[str, float]) -> list[str]:
    return [f"{feature}\t{weight:.2f}" for feature, weight in sorted(weights.items()) if "\n" not in feature]


class _Examples:
    """Rows of named features, as a sparse matrix."""

    def __init__(self) -> None:
        self._columns: dict[str, int] = defaultdict(count().__next__)
        self._indices, self._ends = array("i"), array("i", [0])

    def add(self, features: Iterable[str]) -> None:
        self._indices.extend(map(self._columns.__getitem__, features))
        self._ends.append(len(self._indices))

    def fit(self, loss: Callable[[Vector], tuple[float, Vector]], penalty: float) -> dict[str, float]:
        """`loss` takes the rows' scores, and gives its gradient too. A feature that is seen once is left out."""
        matrix = csr_array((np.ones(len(self._indices), np.float32), self._indices, self._ends))
        kept = np.flatnonzero(np.bincount(matrix.indices) > 1)
        matrix = matrix[:, kept]
        scale = np.bincount(matrix.indices) ** -0.25  # or the few frequent features would take all the iterations

        def objective(scaled: Vector) -> tuple[float, Vector]:
            weights = scaled * scale
            value, gradient = loss((matrix @ weights.astype(np.float32)).astype(float))
            gradient = matrix.T @ gradient.astype(np.float32) + penalty * weights
            return value + penalty / 2 * float(weights @ weights), gradient * scale

        found = minimize(objective, np.zeros(len(kept)), jac=True, method="L-BFGS-B", options={"maxiter": _ITERATIONS})
        names = list(self._columns)
        pairs = zip(kept, found.x * scale, strict=True)
        return {names[column]: weight for column, weight in pairs if abs(weight) >= _SMALLEST_WEIGHT}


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


def _learn_entries(by_people: list[MarkedText], by_kanji: list[MarkedText], own: list[MarkedText]) -> dict[str, float]:
    chance = random.Random(0)
    chosen = [each for each in by_people if chance.random() < _SHARE_IN_KANA] + list(marks.with_homophones(by_kanji))
    in_kana = [marks.in_kana(each, chance.random() < _SHARE_SPACED) for each in chosen]
    own = own + [marks.in_kana(each, spaced) for each in own for spaced in (True, False)]
    return learn_paths(by_people + in_kana + own * _OWN_EXAMPLE)


def learn_paths(texts: list[MarkedText]) -> dict[str, float]:
    examples, edges = _Examples(), []
    lengths: list[int] = []
    for marked in texts:
        lattice, candidates = _lattice(marked)
        allowed = set(on_a_path(_allowed(candidates, marked), len(lattice.text)))
        if not allowed:
            continue
        around = Surroundings(lattice)
        for each in candidates:
            start, end = each.span.start, each.span.stem_end
            said = lattice.said(start, end) if has_kanji(lattice.text[start:end]) else ""
            context = (feature for family in context_features(each, around) for feature in features_in(family))
            examples.add([*own_features(each, said, start in lattice.in_kana), *context])
            edges.append((len(lengths), each.span.start, each.span.end, int(each in allowed)))
        lengths.append(len(lattice.text))
    paths = _Paths(edges, lengths)
    barred = np.array([0 if is_allowed else _IMPOSSIBLE for *_, is_allowed in edges])

    def loss(scores: Vector) -> tuple[float, Vector]:
        (every, expected), (right, wanted) = paths.sum(scores), paths.sum(scores + barred)
        return (every - right).sum(), expected - wanted

    return examples.fit(loss, _ENTRY_PENALTY)


def learn_senses(weighted: list[tuple[list[MarkedText], float]]) -> dict[str, float]:
    examples, groups, wanted = _Examples(), [-1], []
    for texts, weight in weighted:
        for candidate, mark, around in _marked_candidates(texts):
            senses = possible_senses(candidate, around.lattice.reading(candidate.span))
            by_grammar = _unmarked_sense(candidate, senses, around)
            is_marked = mark.sense and not (mark.is_guess and by_grammar is not senses[0])
            number = mark.sense if is_marked else by_grammar.number
            if len(senses) > 1 and any(sense.number == number for sense in senses):
                groups += [groups[-1] + 1] * len(senses)
                for sense in senses:
                    features = sense_features(candidate, sense, around)
                    # Translations favour senses with common English words. This feature takes that up, and is dropped.
                    examples.add(features + [f"{_TRANSLATED} {mark.entries[0].id}.{sense.number}"] * 2 * mark.is_guess)
                    wanted.append((weight if is_marked else _UNMARKED_SENSE) * (sense.number == number))
    group_of, target = np.array(groups[1:]), np.array(wanted)
    weight_of = np.bincount(group_of, target)[group_of]

    def loss(scores: Vector) -> tuple[float, Vector]:
        logs = scores - np.log(np.bincount(group_of, np.exp(scores)))[group_of]
        return -target @ logs, weight_of * np.exp(logs) - target

    return {
        name: weight for name, weight in examples.fit(loss, _SENSE_PENALTY).items() if not name.startswith(_TRANSLATED)
    }


def _unmarked_sense(candidate: Candidate, senses: list[Sense], around: Surroundings) -> Sense:
    """The first, unless the grammar calls for another: an auxiliary after a te-form, or a counter after a number."""
    before = around.side(candidate.span.start, -1)
    if before.word in ("て", "で") and before.kind == "助詞-接続助詞":
        return next((sense for sense in senses if sense.is_auxiliary), senses[0])
    return next((sense for sense in senses if "counter" in sense.pos and before.kind == "名詞-数詞"), senses[0])


def _lattice(marked: MarkedText) -> tuple[Lattice, list[Candidate]]:
    lattice = Lattice.of(analyse(marked.text))
    return lattice, lattice.candidates(Edition())


def _marked_candidates(texts: list[MarkedText]) -> Iterator[tuple[Candidate, Mark, Surroundings]]:
    for marked in texts:
        lattice, candidates = _lattice(marked)
        around = Surroundings(lattice)
        for mark in marked.marks:
            if len(mark.entries) == 1 and (fitting := [each for each in candidates if _fits(each, mark)]):
                yield max(fitting, key=lambda each: each.span.end), mark, around


def _fits(candidate: Candidate, mark: Mark) -> bool:
    """Marks differ in how many endings they take in."""
    span, entry = candidate
    return span.start == mark.start and span.stem_end <= mark.end and entry in mark.entries


def _holds(outer: Span, inner: Span) -> bool:
    is_longer = outer.stem_end - outer.start > inner.stem_end - inner.start
    return is_longer and outer.start <= inner.start and inner.stem_end <= outer.stem_end and len(outer.form) > 2


def _allowed(candidates: list[Candidate], marked: MarkedText) -> list[Candidate]:
    """Those that agree with the marks. Names are never marked, so what Sudachi calls a name and no mark has is one."""
    settled: dict[int, list[Candidate]] = {}
    for mark in marked.marks:
        if fitting := [each for each in candidates if _fits(each, mark)]:
            longest = max(each.span.end for each in fitting if each.span.end <= mark.end or each is fitting[0])
            fitting = [each for each in fitting if each.span.end >= longest]
            shortest = min(each.span.end for each in fitting)
            if mark.is_guess:
                fitting += [each for each in candidates if each.entry and _holds(each.span, fitting[0].span)]
            settled |= dict.fromkeys(range(mark.start, shortest), fitting)
    covered = {offset for mark in marked.marks for offset in range(mark.start, mark.end)}
    for each in candidates:
        offsets = range(each.span.start, each.span.end)
        if each.entry is None and each.span.words[0].pos[2] == "人名" and covered.isdisjoint(offsets):
            settled |= {offset: [each] for offset in offsets}
    return [
        each
        for each in candidates
        if all(each in settled.get(offset, [each]) for offset in range(each.span.start, each.span.end))
    ]
