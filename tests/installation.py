"""A throwaway installation, driven from outside as its users drive it. The benchmarks use it too."""

import http.client
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

Row = dict[str, Any]

MANAGE = Path(__file__).resolve().parents[1] / "manage.py"
_LONGEST_IDLE = 30


class Client:
    """One kept-alive connection to a server on this machine."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.headers = {"Accept": "application/json", "Content-Type": "application/json"}
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
        self._last_used = time.monotonic()

    def call(self, path: str, body: str | None = None, method: str = "GET") -> tuple[int, Any]:
        if time.monotonic() - self._last_used > _LONGEST_IDLE:
            self._connection.close()  # before the server does; the next request opens another
        self._last_used = time.monotonic()
        try:
            self._connection.request(method, path, body and body.encode(), self.headers)
            reply = self._connection.getresponse()
            content = reply.read()
        except (OSError, http.client.HTTPException):
            self._connection.close()
            raise
        return reply.status, json.loads(content) if content[:1] == b"{" else content

    def search(self, query: str, size: int = 10) -> list[Row]:
        status, body = self.call("/api/v1/search?" + urlencode({"q": query, "page_size": size}))
        if status != 200:
            raise RuntimeError(f"A search for {query!r} answered {status}")
        return list(body["results"])


class Installation:
    def __init__(self, folder: Path, **variables: str) -> None:
        self.folder = folder
        own = {"YOMIBA_DATA_DIR": str(folder / "data"), "YOMIBA_ANON_RATE": "1000000/min"}
        self.environment = os.environ | own | variables
        self.run("migrate")

    def start(self, *arguments: object, **options: Any) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [sys.executable, MANAGE, *map(str, arguments)], env=self.environment, text=True, **options
        )

    def run(self, *arguments: object) -> str:
        with self.start(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            output, errors = process.communicate()
        if process.returncode:
            raise RuntimeError(f"{arguments[0]} failed:\n{errors[-2000:]}")
        return output

    def file_of(self, rows: Iterable[Row]) -> Path:
        path = self.folder / "rows.jsonl"
        with path.open("w", encoding="utf-8") as file:
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        return path

    def answers(self, command: str, rows: Iterable[Row]) -> list[Row]:
        """What `screen`, `compare` or `annotate` says of each row."""
        return [json.loads(line) for line in self.run(command, self.file_of(rows)).split("\n") if line]

    @contextmanager
    def serving(self, *arguments: object) -> Iterator[Client]:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            client = Client(probe.getsockname()[1])
        with self.start("serve", "--port", client.port, *arguments, stdout=subprocess.DEVNULL) as server:
            self.server = server
            try:
                wait_until_healthy(client)
                yield client
            finally:
                server.terminate()


@contextmanager
def installation(**variables: str) -> Iterator[Installation]:
    with tempfile.TemporaryDirectory() as folder:
        yield Installation(Path(folder), **variables)


def wait_until_healthy(client: Client) -> None:
    for _ in range(300):
        with suppress(OSError, http.client.HTTPException):
            if client.call("/healthz")[0] == 200:
                return
        time.sleep(0.2)
    raise RuntimeError("The server did not come up")
