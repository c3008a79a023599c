"""Ingest, and then preparing for the reader, on one core and on two, against bare Sudachi on the same text."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from itertools import cycle, islice
from pathlib import Path

from sudachipy import Dictionary, Tokenizer

from benchmarks.harness import argument_parser
from benchmarks.processes import paused
from benchmarks.recombined import recombined_pages
from tests.installation import Installation, Row, installation

TURN_SECONDS = 15
TURN_PAGES = 2_000


def bare_seconds(tokenizer: Tokenizer, pages: Iterator[Row]) -> float:
    start = time.perf_counter()
    for page in islice(pages, TURN_PAGES):
        tokenizer.tokenize(page["title"])
        tokenizer.tokenize(page["text"])
    return time.perf_counter() - start


def rates(product: Installation, command: list[object], pages: list[Row], cores: list[int]) -> tuple[float, float]:
    """Pages a second of the whole command, start-up included, and of bare Sudachi.

    They take turns, because a shared machine's speed drifts by a third within minutes.
    """
    os.sched_setaffinity(0, cores)
    with closing(Dictionary()) as dictionary:
        tokenizer, stream = dictionary.tokenizer(), cycle(pages)
        bare_seconds(tokenizer, stream)  # reads the dictionary in
        bare, start = [], time.perf_counter()
        with product.start(*command, stdout=subprocess.DEVNULL, process_group=0) as ingest:
            while ingest.poll() is None:
                with paused(ingest.pid):
                    bare.append(bare_seconds(tokenizer, stream))
                with suppress(subprocess.TimeoutExpired):
                    ingest.wait(TURN_SECONDS)
        seconds = time.perf_counter() - start - sum(bare)
    if ingest.returncode:
        raise RuntimeError(f"{command[0]} failed")
    return len(pages) / seconds, TURN_PAGES * len(bare) / sum(bare)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--pages", type=int, default=50_000)
    parser.add_argument("--large", type=Path, help="what `scale` left: the pages are also added to it, on two cores")
    options = parser.parse_args()
    pages, cores = list(recombined_pages(options.data, options.pages, seed=2)), sorted(os.sched_getaffinity(0))
    runs: list[tuple[str, AbstractContextManager[Installation], int]]
    runs = [("one core", installation(), 1), ("two cores", installation(), 2)]
    if options.large:
        runs.append(("two cores, into the large corpus", nullcontext(Installation(options.large)), 2))
    for name, place, count in runs:
        with place as product:
            commands: dict[str, list[object]] = {
                "searchable": ["ingest", product.file_of(pages), "--prepare-later"],
                "prepared": ["prepare"],
            }
            for state, command in commands.items():
                own, bare = rates(product, command, pages, cores[:count])
                print(
                    f"{name}, {state}: {own:.0f} pages a second, 1/{bare / own:.2f} of bare Sudachi's {bare:.0f}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
