"""Granian's HTTP processes and the worker, side by side. All of them end with this process, however it ends."""

import logging
import multiprocessing
import os
import resource
import signal
import socket
import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from django.conf import settings
from django.core.signals import request_started
from django.db import close_old_connections, connection, reset_queries
from granian import Granian
from granian.constants import HTTPModes, Interfaces, PyRuntimes
from granian.http import HTTP1Settings
from granian.log import LogLevels

from backend.jobs.processes import collect_garbage_rarely, end_with_parent, start_module
from backend.operations.metrics import shared_metrics

if TYPE_CHECKING:
    from backend.operations.gateway import Gateway

logger = logging.getLogger(__name__)

_PATIENCE = 8
_IDLE_MILLISECONDS = 75_000
"""For a request's headers, and between requests. Longer than proxies keep a connection, so that they close first."""
_ARRIVING = 1_000
"""Bodies on their way to one process. Each holds a sleeping thread of Granian's, and reads need as many again."""
_SECONDS_ALONE = 0.02
_OPEN_FILES = 10_240
_FEWEST_CONNECTIONS = 3
"""Of one HTTP process: a reader, a writer, and the thread that counts empty queries."""


class ServingError(Exception):
    pass


class Layout(NamedTuple):
    processes: int
    readers: int
    writers: int


def layout(processes: int | None, cores: int, connections: int | None) -> Layout:
    """Each thread keeps a database connection, so a cap on those is a cap on threads."""
    if connections is None:
        return Layout(processes or cores, 4, 2)
    processes = processes or max(1, min(cores, connections // _FEWEST_CONNECTIONS))
    if (share := connections // processes) < _FEWEST_CONNECTIONS:
        raise ServingError(
            f"{processes} HTTP processes need {processes * _FEWEST_CONNECTIONS} database connections, "
            f"and YOMIBA_DATABASE_CONNECTIONS is {connections}. Raise it, or lower --processes."
        )
    writers = 2 if share >= 5 else 1
    return Layout(processes, min(4, share - writers - 1), writers)


def reserve(host: str, port: int) -> socket.socket:
    """Makes a port in use one clear message at once. Granian by itself would share it with another Granian."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        reason = os.strerror(number) if (number := getattr(error, "errno", None) or 0) > 0 else error
        raise ServingError(
            f"Cannot listen on {host}:{port}: {reason}. Choose another with --port or --host."
        ) from error


def serve(reserved: socket.socket, threads: Layout, *, with_worker: bool, on_ready: Callable[[str], None]) -> None:
    """Returns after Ctrl-C or SIGTERM. `on_ready` is given the address, once connections are accepted."""
    host, port = reserved.getsockname()[:2]
    server = Granian(
        "yomiba",
        address=host,
        port=port,
        interface=Interfaces.RSGI,
        py_runtime=PyRuntimes.threading,
        blocking_threads=2 * _ARRIVING,  # started only as they are needed
        workers=threads.processes,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(header_read_timeout=_IDLE_MILLISECONDS),
        websockets=False,
        backlog=2048,
        backpressure=_allow_open_files() * 3 // 4,
        respawn_failed_workers=True,
        workers_kill_timeout=_PATIENCE,
        log_level=LogLevels.error,
        log_dictconfig=settings.LOGGING,
    )
    # Granian takes SIGHUP for a reload, and would outlive its terminal.
    server.on_startup(partial(signal.signal, signal.SIGHUP, signal.getsignal(signal.SIGHUP)))
    connection.close()
    reserved.close()
    multiprocessing.set_start_method("spawn", force=True)  # a fork would share our threads' locks and our pipes
    worker = _beside(_keep_worker) if with_worker else nullcontext()
    with shared_metrics(), worker, _beside(partial(_announce, host, port, on_ready)):
        server.serve(target_loader=partial(_load, threads), wrap_loader=False)


def _load(threads: Layout) -> "Gateway":
    """The start of each HTTP process."""
    end_with_parent()
    collect_garbage_rarely()
    from backend.wsgi import application  # sets Django up, which the gateway's imports need

    from backend.operations.gateway import Gateway  # isort: skip
    from backend.operations.turns import Turns
    from backend.search.empty_queries import start_counting

    start_counting()
    # Connections are tidied after each request as well, when nobody is waiting.
    request_started.disconnect(close_old_connections)
    request_started.disconnect(reset_queries)
    # A read that waits for a server leaves the interpreter free.
    is_local = connection.vendor == "sqlite" and "://" not in settings.SEARCH_ENGINE
    readers = Turns(threads.readers, _SECONDS_ALONE if is_local else 0)
    return Gateway(application, readers=readers, writers=threads.writers, arriving=_ARRIVING)


def _allow_open_files() -> int:
    """The usual soft limits, 1,024 and on macOS 256, are fewer than a school's phones."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
    return allowed


@contextmanager
def _beside(task: Callable[[threading.Event], Any]) -> Iterator[None]:
    """Granian needs the main thread, for its signals."""
    stop = threading.Event()
    thread = threading.Thread(target=task, args=[stop])
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _announce(host: str, port: int, on_ready: Callable[[str], None], stop: threading.Event) -> None:
    while not stop.wait(0.05):
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            if probe.connect_ex((host, port)) == 0:
                on_ready(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
                connection.close()
                return


def _keep_worker(stop: threading.Event) -> None:
    while not stop.is_set():
        # In a group of its own, so that Ctrl-C does not look like a crash.
        with start_module("backend", "worker", "--until-input-ends", stdin=subprocess.PIPE, process_group=0) as worker:
            while not stop.wait(1) and worker.poll() is None:
                pass
            if not stop.is_set():
                logger.error("The worker ended with status %d, and is started again", worker.returncode)
            worker.terminate()
            with suppress(subprocess.TimeoutExpired):
                worker.wait(_PATIENCE)
            worker.kill()
