"""Between Granian and Django. A request takes one of Django's connections only once it has arrived whole.

Reads and writes have connections of their own. A read never waits for the database's write lock: one that turns out to
write, as when it renews a token, is run again among the writes. So neither slow clients nor a long transaction can
keep searches and `/healthz` waiting.
"""

import io
import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from queue import Empty, SimpleQueue
from tempfile import SpooledTemporaryFile
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from granian.rsgi import Scope

from backend.operations.bodies import MAX_BODY_BYTES
from backend.operations.busy import MAY_WAIT, WouldWait
from backend.operations.turns import Turns

Environ = dict[str, Any]

_READS = frozenset({"GET", "HEAD", "OPTIONS"})
_BODY_IN_MEMORY = 2**18
_SECONDS_TO_SEND = 0.1
_CLOSE = ("connection", "close")


class _BodyWanted(BaseException):
    """Not an `Exception`, which Django would answer with a 500."""


class _BodyToCome(io.BytesIO):
    def read(self, size: int | None = -1) -> bytes:
        raise _BodyWanted

    readline = read


class Gateway:
    """A synchronous RSGI application. Each hand-over between threads costs 0.1 ms, and an event loop adds three."""

    def __init__(
        self, django: WSGIHandler, *, readers: Turns, writers: int, arriving: int, seconds_of_silence: float = 60
    ) -> None:
        self._django = django
        self._readers = readers
        self._writers = ThreadPoolExecutor(writers, "write")
        self._seconds_of_silence = seconds_of_silence
        self._arriving = threading.BoundedSemaphore(arriving)

    def __call__(self, scope: Scope, client: Any) -> None:
        environ = _environ(scope)
        stated = int(environ.get("CONTENT_LENGTH") or 0)
        if not stated and "HTTP_TRANSFER_ENCODING" not in environ:
            self._run(environ, io.BytesIO(), 0, client)
        elif not self._arriving.acquire(blocking=False):
            client.write(503, [_CLOSE, ("retry-after", "30")])
        else:
            try:
                self._run_with_body(environ, stated, client)
            except ConnectionError:
                client.write(408, [_CLOSE])
            finally:
                self._arriving.release()

    def __rsgi_del__(self) -> None:
        """Granian calls this as it stops, and waits for nothing. Its threads panic if Python shuts down under them."""
        self._readers.stop()
        self._writers.shutdown()
        time.sleep(_SECONDS_TO_SEND)
        os._exit(0)

    def _run_with_body(self, environ: Environ, stated: int, client: Any) -> None:
        reader = client.reader()
        with SpooledTemporaryFile(_BODY_IN_MEMORY) as body:
            # Who may send how much is for the views to say. Past each of these sizes they get the chance to refuse.
            limits, is_whole = [settings.DATA_UPLOAD_MAX_MEMORY_SIZE, MAX_BODY_BYTES], False
            while not is_whole:
                if (size := max(stated, body.tell())) > limits[0]:
                    try:
                        return self._run(environ, _BodyToCome(), size, client)
                    except _BodyWanted:
                        if not (limits := [limit for limit in limits if limit >= size]):
                            return client.write(413, [])
                chunk, is_whole = self._next_chunk(reader)
                body.write(chunk)
            if body.tell() < stated:
                raise ConnectionError
            return self._run(environ, body, body.tell(), client)

    def _next_chunk(self, reader: Any) -> tuple[bytes, bool]:
        """By the callbacks under Granian's blocking read, until that has a timeout."""
        arrived: SimpleQueue[tuple[bytes, bool] | None] = SimpleQueue()
        abort = reader._inner.read(lambda chunk, is_last: arrived.put((chunk, is_last)), lambda: arrived.put(None))
        with suppress(Empty):
            if result := arrived.get(timeout=self._seconds_of_silence):
                return result
        abort()
        raise ConnectionError

    def _run(self, environ: Environ, body: io.IOBase, size: int, client: Any) -> None:
        environ = environ | {"wsgi.input": body, "CONTENT_LENGTH": str(size)}
        if environ["REQUEST_METHOD"] in _READS:
            with suppress(WouldWait):
                return self._readers.run(self._call_django, environ | {MAY_WAIT: False}, client)
        return self._writers.submit(self._call_django, environ | {MAY_WAIT: True}, client).result()

    def _call_django(self, environ: Environ, client: Any) -> None:
        started: list[Any] = []
        environ["wsgi.input"].seek(0)
        response: Any = self._django(environ, lambda *head: started.extend(head))  # type: ignore[arg-type]
        with closing(response):  # Django tidies up while the answer is on its way
            status, headers = started
            client.write_bytes(int(status[:3]), [(name, value.strip()) for name, value in headers], b"".join(response))


def _environ(scope: Scope) -> Environ:
    server, _, port = scope.server.rpartition(":")
    environ: Environ = {
        "REQUEST_METHOD": scope.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "SERVER_NAME": server,
        "SERVER_PORT": port,
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "wsgi.url_scheme": scope.scheme,
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope.headers.items():
        if "_" in name:  # X_Forwarded_For would pass for the header that our proxy writes
            continue
        key = name.upper().replace("-", "_")
        if key in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            environ[key] = value
        elif (key := f"HTTP_{key}") in environ:
            environ[key] += ("; " if key == "HTTP_COOKIE" else ",") + value
        else:
            environ[key] = value
    return environ
