"""What the benchmarks share, beside the throwaway installation of `tests.installation`."""

import argparse
import random
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from extraction.json_lines import read_json_lines
from tests.installation import Client, Row


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the data folder; docs/evaluation.md describes it")
    return parser


def read(path: Path) -> list[Row]:
    return list(read_json_lines(path))


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[int(len(values) * share)]


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def crowd_times(
    port: int, search: Callable[[Client, str], object], queries: Sequence[str], clients: int, seconds: float
) -> list[float]:
    """In milliseconds, of each search that some clients make without a pause."""
    deadline = time.monotonic() + seconds

    def keep_searching(_: int) -> list[float]:
        client, times = Client(port), []
        while time.monotonic() < deadline:
            times.append(milliseconds(partial(search, client, random.choice(queries))))
        return times

    with ThreadPoolExecutor(clients) as pool:
        return [each for times in pool.map(keep_searching, range(clients)) for each in times]
