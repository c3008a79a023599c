"""Times every endpoint, console screen and command, and weighs each process. The slowest of each kind comes first.

It runs on the installation that `scale` left, or else on the sample site. The words are drawn from its own pages, and
none is asked twice.
"""

import json
import random
import re
import secrets
import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from statistics import median
from urllib.parse import quote, urlencode

from analysis.tokens import analyse
from benchmarks.endpoints import paths
from benchmarks.harness import milliseconds, percentile
from benchmarks.processes import family, megabytes
from benchmarks.recombined import NOVELS
from tests.installation import Client, Installation, installation

WORDS = 60
LISTS = "me me/devices me/bookmarks me/history me/for-you me/words me/links shelves grammar".split()
SCREENS = "queue/next/ lookup/?url=paper-7.example policy/term/add/ policy/urlrule/add/ sources/source/add/".split()
SIGN_IN = """
from django.contrib.auth.models import User
from django.test import Client
client = Client()
client.force_login(User.objects.create_superuser("{}"), "django.contrib.auth.backends.ModelBackend")
print(client.cookies["sessionid"].value)
"""

Times = dict[str, list[float]]


def ask(client: Client, path: str, method: str = "GET", body: object = None) -> None:
    status, _ = client.call(path, None if body is None else json.dumps(body), method)
    if status >= 400:
        raise RuntimeError(f"{method} {path} answered {status}")


def words_and_pages(client: Client) -> Iterator[tuple[str, int]]:
    newest = client.call("/api/v1/search?sort=newest&page_size=50")[1]["results"]
    texts = (f"{result['title']}。{result['snippet']}" for result in newest)
    words = sorted({word.base for text in texts for word in analyse(text).words if word.is_content and word.is_known})
    for word in random.Random(0).sample(words, WORDS):
        if results := Client(client.port).search(word, 1):
            yield word, results[0]["id"]


def time_endpoints(client: Client) -> Times:
    """As a learner of N4 who is signed in, and keeps each word and page."""
    account = json.dumps({"username": f"learner{secrets.token_hex(3)}", "password": secrets.token_hex(9)})
    client.headers["Authorization"] = f"Bearer {client.call('/api/v1/auth/register', account, 'POST')[1]['token']}"
    ask(client, "/api/v1/me", "PATCH", {"level": "N4"})
    novels = client.call(f"/api/v1/search?site={NOVELS}&page_size=50")[1]["results"]
    times: Times = defaultdict(list)
    for number, (word, page) in enumerate(words_and_pages(client)):
        reads = paths(word, page) | {name: name for name in LISTS}
        reads |= {"shelf": f"shelf?level=N{1 + number % 5}", "pages/{id}, glossed": f"pages/{page}?glosses=true"}
        if number % 12 == 0:  # exports have a low rate limit
            reads |= {"me/anki": "me/anki", "me/export": "me/export"}
        if novels:
            reads["pages/{id}, in a novel"] = f"pages/{novels[number % len(novels)]['id']}?at={1000 * number}"
            reads["search, in novels"] = "search?" + urlencode({"q": word, "site": NOVELS})
        writes = {"me/bookmarks/{id}": f"me/bookmarks/{page}", "me/history/{id}": f"me/history/{page}"}
        writes["me/words/{lemma}"] = f"me/words/{quote(word)}"
        for name, path in reads.items():
            times[name].append(milliseconds(partial(ask, client, f"/api/v1/{path}")))
        for name, path in writes.items():
            times[f"PUT {name}"].append(milliseconds(partial(ask, client, f"/api/v1/{path}", "PUT", {})))
    return {name: each[len(each) // 3 :] for name, each in times.items()}


def time_screens(product: Installation, client: Client) -> Times:
    """Those that the console's front page links to, and a few that take input."""
    session = product.run("shell", "--verbosity=0", "--command", SIGN_IN.format(f"admin{secrets.token_hex(3)}"))
    client.headers = {"Cookie": f"sessionid={session.strip()}"}
    linked = re.findall(r'href="/console/([^"]+)"', client.call("/console/dashboard/")[1].decode())
    return {
        screen: [milliseconds(partial(ask, client, f"/console/{screen}")) for _ in range(4)][1:]
        for screen in sorted({*linked, *SCREENS})
    }


def time_commands(product: Installation) -> Times:
    """Each once, start-up included, on a single row where it takes a file."""
    text = "週末は友達と山へ行って、頂上でお弁当を食べました。"
    row = product.file_of([{"url": f"https://a.example/{time.time()}", "text": text, "a": text, "b": text}])
    commands: list[tuple[object, ...]] = [(name, row) for name in ("screen", "compare", "annotate", "ingest")]
    commands += [
        ("status",),
        ("prepare", "--limit=1"),
        ("migrate",),
        ("export_lexicon",),
        ("reindex",),
        ("backup", product.folder / "backup"),
    ]
    times: Times = {str(command[0]): [milliseconds(partial(product.run, *command))] for command in commands}
    (product.folder / "backup").unlink()
    return times


def report(heading: str, times: Times) -> None:
    print(f"{heading}: the median and the 95th percentile in ms")
    for name in sorted(times, key=lambda name: -median(times[name])):
        print(f"{median(times[name]):9.1f} {percentile(times[name], 0.95):9.1f}  {name}", flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="what `scale` left")
    parser.add_argument("--no-commands", action="store_true", help="`reindex` and `backup` take minutes at scale")
    options = parser.parse_args()
    with nullcontext(Installation(options.folder)) if options.folder else installation() as product:
        if not options.folder:
            product.run("crawl_sample")
        product.environment["YOMIBA_USER_RATE"] = "1000000/min"
        with product.serving("--processes", 1) as client:
            report("Endpoints", time_endpoints(client))
            report("Screens", time_screens(product, client))
            for pid in family(product.server.pid):
                command = Path(f"/proc/{pid}/cmdline").read_text().replace("\0", " ")
                name = next((each for each in ("serve", "worker", "spawn_main") if each in command), "other")
                print(f"{megabytes(pid):5.0f} MB  {name.replace('spawn_main', 'HTTP')}")
        if not options.no_commands:
            report("Commands", time_commands(product))


if __name__ == "__main__":
    main()
