"""Ingest through the whole pipeline, on one core and on two, against bare Sudachi on the same text."""

import os
import time
from contextlib import closing

from sudachipy import Dictionary

from benchmarks.harness import Row, argument_parser, installation
from benchmarks.recombined import recombined_pages


def bare_seconds(pages: list[Row]) -> float:
    with closing(Dictionary()) as dictionary:
        tokenizer, start = dictionary.tokenizer(), time.perf_counter()
        for page in pages:
            tokenizer.tokenize(page["title"])
            tokenizer.tokenize(page["text"])
        return time.perf_counter() - start


def ingest_seconds(pages: list[Row], cores: list[int]) -> float:
    """The whole command, start-up included."""
    with installation() as product:
        file = product.file_of(pages)
        os.sched_setaffinity(0, cores)
        start = time.perf_counter()
        product.run("ingest", file)
        return time.perf_counter() - start


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--pages", type=int, default=50_000)
    options = parser.parse_args()
    pages, cores = list(recombined_pages(options.data, options.pages)), sorted(os.sched_getaffinity(0))
    two, one, bare = ingest_seconds(pages, cores[:2]), ingest_seconds(pages, cores[:1]), bare_seconds(pages)
    print(f"bare Sudachi: {len(pages) / bare:.0f} pages a second")
    print(f"one core: {len(pages) / one:.0f} pages a second, 1/{one / bare:.1f} of that")
    print(f"two cores: {len(pages) / two:.0f} pages a second, {one / two:.2f} times one")


if __name__ == "__main__":
    main()
