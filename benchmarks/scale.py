"""One ingest of recombined pages and novels, paused now and then to time searches. It prints a JSON line a tenth."""

import json
import sqlite3
import subprocess
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from benchmarks.harness import argument_parser
from benchmarks.processes import cpu_seconds, family, megabytes, paused
from benchmarks.recombined import NOVELS, with_novels
from benchmarks.searches import queries_by_kind
from tests.installation import Installation, Row

SEARCHED_AT = (1, 2, 4, 7)
# As `import_library` does for its books.
VOUCH = f"from backend.policy.models import VouchedSite; VouchedSite.objects.create(prefix='https://{NOVELS}/')"


def stored_pages(product: Installation) -> int:
    with closing(sqlite3.connect(product.folder / "data/yomiba.sqlite3", timeout=60)) as database:
        return database.execute("SELECT max(id) FROM corpus_page").fetchone()[0] or 0


def search_costs(product: Installation, queries: dict[str, list[str]]) -> Row:
    """The server's mean CPU time for each kind, in milliseconds."""
    costs = {}
    with product.serving("--no-worker", "--processes", 1) as client:
        for kind, each in [("warming", [each[0] for each in queries.values()]), *queries.items()]:
            before = sum(map(cpu_seconds, family(product.server.pid)))
            for query in each:
                client.search(query)
            costs[kind] = round((sum(map(cpu_seconds, family(product.server.pid))) - before) * 1000 / len(each), 1)
    return {"search_cpu_ms": {kind: costs[kind] for kind in queries}}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("folder", type=Path, help="an empty folder, with 10 GB free a million pages; it is kept")
    parser.add_argument("--pages", type=int, default=300_000)
    options = parser.parse_args()
    product, queries = Installation(options.folder), queries_by_kind(options.data, 100)
    product.run("shell", "--command", VOUCH)
    file = product.file_of(with_novels(options.data, options.pages))
    with product.start("ingest", file, "--prepare-later", stdout=subprocess.DEVNULL, process_group=0) as ingest:
        done, cpu = 0, Counter[int]()
        for tenth in range(1, 11):
            cpu_before, memory, start = cpu.total(), 0.0, time.monotonic()
            while ingest.poll() is None and (tenth == 10 or stored_pages(product) < options.pages * tenth / 10):
                memory = max(memory, sum(map(megabytes, family(ingest.pid))))
                cpu |= Counter({pid: round(cpu_seconds(pid)) for pid in family(ingest.pid)})
                time.sleep(1)
            if ingest.returncode:
                raise RuntimeError("The ingest failed")
            seconds, pages = max(1, cpu.total() - cpu_before), stored_pages(product)
            row: Row = {
                "pages": pages,
                "pages_a_second": round((pages - done) / (time.monotonic() - start)),
                "pages_a_cpu_second": round((pages - done) / seconds),
                "ingest_mb": round(memory),
            }
            done = pages
            if tenth == 10:
                row |= search_costs(product, queries)
            elif tenth in SEARCHED_AT:
                with paused(ingest.pid):
                    row |= search_costs(product, queries)
            print(json.dumps(row), flush=True)


if __name__ == "__main__":
    main()
