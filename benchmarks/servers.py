"""Search latency through each HTTP server that was considered. Needs `pip install gunicorn waitress`.

All run one process on the same data, and take turns at each query, so that a busy machine slows them alike.
"""

import os
import socket
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from benchmarks.harness import argument_parser, percentile, read
from tests.installation import Client, installation, wait_until_healthy

SERVERS = {
    "Granian and the gateway (`serve`)": "backend serve --no-worker --processes 1 --port {port}",
    "Waitress": "waitress --listen 127.0.0.1:{port} backend.wsgi:application",
    "Gunicorn, threaded": "gunicorn --threads 4 --keep-alive 75 --bind 127.0.0.1:{port} backend.wsgi",
}


def cpu_seconds(group: int) -> float:
    """Of a server's processes so far. Linux only."""
    ticks = 0
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = stat.read_text().rpartition(")")[2].split()
            ticks += int(fields[11]) + int(fields[12]) if int(fields[2]) == group else 0
    return ticks / os.sysconf("SC_CLK_TCK")


def main() -> None:
    folder = argument_parser(__doc__).parse_args().data / "retrieval/jsquad"
    queries = [row["query"] for row in read(folder / "queries.jsonl.gz")][::7]
    with installation() as product, ExitStack() as stack:
        product.run("ingest", folder / "corpus.jsonl.gz")
        clients, groups = {}, {}
        for name, command in SERVERS.items():
            with socket.create_server(("127.0.0.1", 0)) as probe:
                clients[name] = Client(probe.getsockname()[1])
            arguments = [sys.executable, "-m", *command.format(port=clients[name].port).split()]
            server = subprocess.Popen(arguments, env=product.environment, stdout=subprocess.DEVNULL, process_group=0)
            groups[name] = server.pid
            stack.callback(stack.enter_context(server).terminate)
            wait_until_healthy(clients[name])
        for client in clients.values():  # fills the caches of words
            for query in queries[:50]:
                client.search(query)
        before = {name: cpu_seconds(group) for name, group in groups.items()}
        times: dict[str, list[float]] = {name: [] for name in clients}
        for turn, query in enumerate(queries[50:]):
            names = list(clients)
            for name in names[turn % len(names) :] + names[: turn % len(names)]:
                started = time.perf_counter()
                clients[name].search(query)
                times[name].append((time.perf_counter() - started) * 1000)
        for name, each in times.items():
            cpu = (cpu_seconds(groups[name]) - before[name]) * 1000 / len(each)
            print(f"{name:36} median {statistics.median(each):.2f}, p95 {percentile(each, 0.95):.2f}, CPU {cpu:.2f} ms")


if __name__ == "__main__":
    main()
