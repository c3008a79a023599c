"""Ingest through the whole pipeline, on one core and on two, against bare Sudachi on the same text."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import cycle, islice

from sudachipy import Dictionary, Tokenizer

from benchmarks.harness import Row, argument_parser, installation
from benchmarks.processes import paused
from benchmarks.recombined import recombined_pages

TURN_SECONDS = 15
TURN_PAGES = 2_000


def bare_seconds(tokenizer: Tokenizer, pages: Iterator[Row]) -> float:
    start = time.perf_counter()
    for page in islice(pages, TURN_PAGES):
        tokenizer.tokenize(page["title"])
        tokenizer.tokenize(page["text"])
    return time.perf_counter() - start


def rates(pages: list[Row], cores: list[int]) -> tuple[float, float]:
    """Pages a second of the whole command, start-up included, and of bare Sudachi.

    They take turns, because a shared machine's speed drifts by a third within minutes.
    """
    os.sched_setaffinity(0, cores)
    with installation() as product, closing(Dictionary()) as dictionary:
        file, tokenizer, stream = product.file_of(pages), dictionary.tokenizer(), cycle(pages)
        bare_seconds(tokenizer, stream)  # reads the dictionary in
        bare, start = [], time.perf_counter()
        with product.start("ingest", file, stdout=subprocess.DEVNULL, process_group=0) as ingest:
            while ingest.poll() is None:
                with paused(ingest.pid):
                    bare.append(bare_seconds(tokenizer, stream))
                with suppress(subprocess.TimeoutExpired):
                    ingest.wait(TURN_SECONDS)
        seconds = time.perf_counter() - start - sum(bare)
    if ingest.returncode:
        raise RuntimeError("The ingest failed")
    return len(pages) / seconds, TURN_PAGES * len(bare) / sum(bare)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--pages", type=int, default=50_000)
    options = parser.parse_args()
    pages, cores = list(recombined_pages(options.data, options.pages)), sorted(os.sched_getaffinity(0))
    one, bare = rates(pages, cores[:1])
    print(f"one core: {one:.0f} pages a second, 1/{bare / one:.1f} of bare Sudachi's {bare:.0f}", flush=True)
    two, bare_then = rates(pages, cores[:2])
    print(f"two cores: {two:.0f} pages a second, {two / one:.2f} times one; bare Sudachi's was then {bare_then:.0f}")


if __name__ == "__main__":
    main()
