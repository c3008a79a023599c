"""Child processes: a pool for work on every core, and our own commands."""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import django
from django.conf import settings

_ROOT = Path(__file__).resolve().parents[2]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def collect_garbage_rarely() -> None:
    """Analysing text makes millions of objects and no cycles, and each full collection walks every cached word."""
    gc.set_threshold(50_000, 20, 100)


def process_pool() -> ProcessPoolExecutor:
    """Spawned, not forked: a child must not share this process's database connection."""
    return ProcessPoolExecutor(usable_cores(), multiprocessing.get_context("spawn"), _start_child)


def start_module(module: str, *arguments: str, **options: Any) -> subprocess.Popen[bytes]:
    """`python -m module`, on this installation's code and data. The module `backend` runs our commands."""
    environment = os.environ | {"YOMIBA_DATA_DIR": str(settings.DATA_DIR)}
    return subprocess.Popen([sys.executable, "-m", module, *arguments], cwd=_ROOT, env=environment, **options)


def _start_child() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    threading.Thread(target=_end_with_parent, daemon=True).start()
    collect_garbage_rarely()
    django.setup()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
