"""On the installation that `scale` left: 8 clients search while it is idle, takes pages in, and sweeps."""

import json
import subprocess
import time
from pathlib import Path
from statistics import median

from benchmarks.harness import argument_parser, crowd_times
from benchmarks.processes import family, megabytes
from benchmarks.recombined import recombined_pages
from benchmarks.searches import queries_by_kind, time_bare_tantivy, time_searches
from tests.installation import Client, Installation, Row

CLIENTS = 8
SECONDS = 15
TERM = "図書館"
SAVE_TERM = f"""
import time
from backend.policy.models import Category, Term
category, start = Category.objects.get_or_create(name="trial")[0], time.perf_counter()
Term.objects.create(text="{TERM}", category=category, action="block")
print(f"{{(time.perf_counter() - start) * 1000:.0f}} ms")
"""
DROP_TERM = f"from backend.policy.models import Term; Term.objects.get(text={TERM!r}).delete()"
SAVE_RULE = "from backend.policy.models import UrlRule; UrlRule.objects.create(pattern='{}.example')"
SWEEP = """
import time
from backend.corpus.sweep import sweep
sweep()
start = time.perf_counter()
print(sum(sweep() for _ in range(100)) / (time.perf_counter() - start))
"""


def at_rest(product: Installation, queries: dict[str, list[str]]) -> Row:
    with product.serving("--no-worker", "--processes", 1) as client:
        times = time_searches(client, queries)
        memory = max(map(megabytes, family(product.server.pid)))
    return {**times, "bare": time_bare_tantivy(product, queries["questions"]), "api_mb": round(memory)}


def sweep_rate(product: Installation) -> float:
    return float(product.run("shell", "--verbosity=0", "--command", SWEEP))


def wait_for_the_worker(product: Installation) -> None:
    while json.loads(product.run("status", "--json"))["pending"]:
        time.sleep(2)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    product, by_kind = Installation(options.folder), queries_by_kind(options.data, 200)
    queries = [query for each in by_kind.values() for query in each]
    print("at rest:", at_rest(product, by_kind))
    more = product.file_of(recombined_pages(options.data, 50_000, seed=time.time_ns()))
    with product.serving() as client:

        def crowd() -> float:
            return median(crowd_times(client.port, Client.search, queries, CLIENTS, SECONDS))

        idle = min(crowd(), crowd())  # the first warms every process up
        print(f"{CLIENTS} clients, idle: a median of {idle:.0f} ms")
        with product.start("ingest", more, "--prepare-later", stdout=subprocess.DEVNULL) as ingest:
            time.sleep(SECONDS)  # until it is under way
            print(f"during an ingest: {crowd() / idle:.2f} times; it ran throughout: {ingest.poll() is None}")
            ingest.terminate()
        wait_for_the_worker(product)
        product.run("shell", "--command", SAVE_RULE.format(time.time_ns()))
        print(f"during the sweep after a new URL rule: {crowd() / idle:.2f} times")
        wait_for_the_worker(product)
        shown = [result["id"] for result in client.search(TERM)]
        print("saving a term:", product.run("shell", "--verbosity=0", "--command", SAVE_TERM).strip())
        still = [page for page in shown if client.call(f"/api/v1/pages/{page}")[0] != 404]
        print(f"of its {len(shown)} best pages, {len(still)} can still be read")
        print(f"during the sweep after it: {crowd() / idle:.2f} times")
    print(f"the sweep by itself: {sweep_rate(product):.0f} pages a second")
    product.run("shell", "--command", DROP_TERM)


if __name__ == "__main__":
    main()
