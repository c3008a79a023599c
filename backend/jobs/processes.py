"""Child processes and signals: a pool for work on every core, our own commands, and being told to stop."""

import atexit
import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import django
from django.conf import settings

_ROOT = Path(__file__).resolve().parents[2]
_BYTES_A_PROCESS = 2_000_000_000
"""With full caches, and its share of the rest."""
_MORE_THAN_IS_CACHED = 5_000_000
"""In objects, all of which a collection would walk."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def collect_garbage_rarely(new_objects: int = 50_000) -> None:
    """Analysing text makes millions of objects and no cycles, and each full collection walks every cached word."""
    gc.set_threshold(new_objects, 20, 100)
    atexit.register(gc.freeze)  # the collections as Python ends would take up to half a minute


def process_pool() -> ProcessPoolExecutor:
    """Spawned, not forked: a child must not share this process's database connection."""
    by_memory = max(1, os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // _BYTES_A_PROCESS)
    size = min(usable_cores(), by_memory, settings.DATABASE_CONNECTIONS or usable_cores())
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _start_child)


def start_module(module: str, *arguments: str, **options: Any) -> subprocess.Popen[bytes]:
    """`python -m module`, on this installation's code and data. The module `backend` runs our commands."""
    environment = os.environ | {"YOMIBA_DATA_DIR": str(settings.DATA_DIR)} | options.pop("env", {})
    return subprocess.Popen([sys.executable, "-m", module, *arguments], cwd=_ROOT, env=environment, **options)


def end_with_parent() -> None:
    """For a child of `multiprocessing`, which would outlive a parent that is killed."""
    if parent := multiprocessing.parent_process():
        _end_after(parent.join)


def end_with_input() -> None:
    """For a child whose parent holds the other end of its standard input."""
    _end_after(lambda: os.read(sys.stdin.fileno(), 1))


def _end_after(wait: Callable[[], object]) -> None:
    def end() -> None:
        wait()
        os._exit(1)

    threading.Thread(target=end, daemon=True).start()


def _start_child() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    os.nice(10)  # learners' requests come first
    end_with_parent()
    collect_garbage_rarely(_MORE_THAN_IS_CACHED)  # so only a leak is ever collected
    django.setup()


def stop_signal() -> threading.Event:
    """An event that Ctrl-C or SIGTERM sets."""
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    return stop
