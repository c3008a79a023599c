"""Furigana against people's readings, difficulty against experts' rewrites, and the levels of real corpora."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import mean

from analysis.tokens import analyse
from benchmarks.harness import argument_parser, read
from lexicons.dictionary.bundled import Edition
from lexicons.dictionary.meanings import interpret
from lexicons.difficulty import assess
from lexicons.jlpt.levels import LEVELS
from tests.installation import Row

_TEXTS_A_CORPUS = 300


def judged_runs(row: Row) -> Iterator[tuple[bool, bool]]:
    """For each run of touching ruby in the reference: whether it has digits, and whether we read it alike."""
    ours = interpret(row["text"], Edition()).ruby
    runs: list[list[tuple[int, int, list[str]]]] = []
    for start, end, reading in row["ruby"]:
        if not runs or runs[-1][-1][1] != start:
            runs.append([])
        others = [other for *span, other in row.get("alt", []) if span == [start, end]]
        runs[-1].append((start, end, [reading, *others]))
    for run in runs:
        start, end = run[0][0], run[-1][1]
        said = "".join(piece.reading for piece in ours if start <= piece.start and piece.end <= end)
        accepted = map("".join, product(*(readings for _, _, readings in run)))
        yield bool(re.search(r"\d", row["text"][max(0, start - 1) : end])), said in accepted


def report_furigana(data: Path) -> None:
    rows = read(data / "furigana.jsonl.gz")
    for name, chosen in (("all rows", rows), ("odd rows, held out", rows[1::2])):
        runs = [run for row in chosen for run in judged_runs(row)]
        kanji, digits = (mean(right for has_digits, right in runs if has_digits is kind) for kind in (False, True))
        print(f"furigana, {name}: kanji {kanji:.1%}, with digits {digits:.1%}")


def report_order(data: Path) -> None:
    rows = read(data / "easy-pairs.jsonl.gz")
    scores = {(row["group"], row["level"]): assess(analyse(row["text"])).difficulty for row in rows}
    pairs = [(scores[group, 0], scores[group, 1]) for group, level in scores if level == 0]
    print(f"easy rewrite rated easier: {mean((easy < hard) + (easy == hard) / 2 for easy, hard in pairs):.1%}")


def report_spread(corpus: Path) -> None:
    rows = read(corpus)
    sample = rows[:: max(1, len(rows) // _TEXTS_A_CORPUS)]
    levels = Counter(assess(analyse(row["text"])).level for row in sample)
    print(corpus.name, *(f"{name} {levels[level] / len(sample):.0%}" for name, level in LEVELS.items()))


def main() -> None:
    data = argument_parser(__doc__).parse_args().data
    report_furigana(data)
    report_order(data)
    for corpus in sorted(data.glob("text/*.jsonl.gz")):
        report_spread(corpus)


if __name__ == "__main__":
    main()
