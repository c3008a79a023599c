"""Gunicorn and the worker, side by side, until a signal stops both."""

import logging
import os
import socket
import subprocess
import threading

from backend.jobs.processes import start_module, usable_cores
from backend.operations.metrics import shared_metrics

logger = logging.getLogger(__name__)

_PATIENCE = 8


class ServingError(Exception):
    pass


def listen(host: str, port: int) -> socket.socket:
    """Bound here and handed to Gunicorn, so that a port in use is one clear message at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        reason = os.strerror(number) if (number := getattr(error, "errno", None) or 0) > 0 else error
        raise ServingError(
            f"Cannot listen on {host}:{port}: {reason}. Choose another with --port or --host."
        ) from error
    # Gunicorn sets this only on sockets that it makes. Without it, each body waits 40 ms for its headers' ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def serve(listener: socket.socket, stop: threading.Event, *, processes: int | None, with_worker: bool) -> None:
    arguments = ["--config=python:backend.operations.gunicorn", f"--workers={processes or usable_cores()}"]
    with shared_metrics():
        web = start_module("gunicorn", *arguments, f"--bind=fd://{listener.fileno()}", pass_fds=[listener.fileno()])
        children = [web, *([start_module("backend", "worker")] if with_worker else [])]
        listener.close()
        try:
            while not stop.wait(1):
                if web.poll() is not None:
                    raise ServingError(f"The HTTP server ended with status {web.returncode}.")
                if with_worker and children[-1].poll() is not None:
                    logger.error("The worker ended with status %d, and is started again", children[-1].returncode)
                    children[-1] = start_module("backend", "worker")
        finally:
            _end(children)


def _end(children: list[subprocess.Popen[bytes]]) -> None:
    for child in children:
        child.terminate()
    for child in children:
        try:
            child.wait(_PATIENCE)
        except subprocess.TimeoutExpired:
            child.kill()
