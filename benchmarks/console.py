"""The console's screens over a million pages and five million URL rules, in CPU time and queries.

The livedoor articles go through the real pipeline. The rest are copies made in SQL, of which 2% are held and 5%
blocked, with 100 characters of text each and no place in the index.
"""

import os
import time
from functools import partial
from typing import Any

import django

from benchmarks.harness import argument_parser, read
from tests.installation import installation

ARTICLES = 300
SCREENS = """queue/ queue/?kind=held&at=2000 queue/?category=drugs queue/?site=site7.example queue/?stage=pictures
    queue/next/ lookup/?url=site7.example/x policy/urlrule/ policy/urlrule/?q=d4321 policy/urlrule/?own=staff
    policy/urlrule/?own=expiring policy/urlrule/?blocklist__id__exact=1 policy/urlrule/?category__id__exact=2
    policy/blocklist/ policy/term/ policy/term/?o=5 dashboard/""".split()

_NUMBERS = "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {})"
_PAGE_COLUMNS = {
    "id": "1000 + n",
    "url": "'https://site' || (n % 999) || '.example/' || n",
    "host": "'site' || (n % 999) || '.example'",
    "state": "CASE WHEN n % 100 < 2 THEN 'review' WHEN n % 100 < 7 THEN 'blocked' ELSE 'published' END",
    "severity": "CASE WHEN n % 100 < 7 THEN 1 + (n % 89) / 10.0 ELSE 0 END",
    "category": "CASE WHEN n % 100 < 7 THEN 'fraud' ELSE '' END",
    "stage": "CASE WHEN n % 100 < 7 THEN 'lexicon' ELSE '' END",
    "findings": "'[]'",
    "causes": "'[]'",
    "length": "100",
    "group": "NULL",
}
_BODY_COLUMNS = {"page_id": "1000 + n", "text": "substr(text, 1, 100)", "terms": "''", "title_terms": "''"}
_BODY_COLUMNS |= {"term_ends": "x''", "topic": "x''", "grammar": "x''", "opening_words": "x''"}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--pages", type=int, default=1_000_000)
    parser.add_argument("--rules", type=int, default=5_000_000)
    arguments = parser.parse_args()
    with installation(DATABASE_URL="") as yomiba:
        os.environ.update(yomiba.environment, DJANGO_SETTINGS_MODULE="backend.settings")
        django.setup()
        _add_rules(arguments.rules)
        yomiba.run("ingest", yomiba.file_of(read(arguments.data / "text/livedoor.jsonl.gz")[:ARTICLES]))
        _copy_pages(arguments.pages)
        _measure()


def _add_rules(count: int) -> None:
    from django.db import connection

    from backend.policy.models import Blocklist

    Blocklist.objects.create(id=1, name="list", category_id=1, size=count)
    connection.cursor().execute(
        "INSERT INTO policy_urlrule (pattern, scope, allow, category_id, blocklist_id, created_at, reason) "
        f"{_NUMBERS.format(count)} SELECT 'd' || n || '.example', 'domain', 0, 1, 1, datetime(), '' FROM numbers"
    )


def _copy_pages(count: int) -> None:
    from django.db import connection

    from backend.corpus.models import Body, Page

    for model, key, changed in ((Page, "id", _PAGE_COLUMNS), (Body, "page_id", _BODY_COLUMNS)):
        table, names = model._meta.db_table, [str(field.column) for field in model._meta.concrete_fields]
        columns = ", ".join(f'"{name}"' for name in names)
        values = ", ".join(changed.get(name, f'"{name}"') for name in names)
        connection.cursor().execute(
            f"INSERT INTO {table} ({columns}) {_NUMBERS.format(count)} "
            f"SELECT {values} FROM numbers CROSS JOIN {table} WHERE {key} = 1 + n % {ARTICLES}"
        )


def _measure() -> None:
    from django.contrib.auth.models import User
    from django.test import Client

    from backend.moderation.snapshots import take_snapshot

    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_superuser("admin"), "django.contrib.auth.backends.ModelBackend")
    _report("the worker's snapshot", take_snapshot)
    for path in SCREENS:
        _report(path, partial(client.get, f"/console/{path}", follow=True))
    for text, action in (("女の子", "block"), ("泳ぐ", "block"), ("人", "")):
        term = {"text": text, "category": 1, "weight": 1, "action": action, "enabled": "on"}
        _report(f"preview of {text}", partial(client.post, "/console/policy/term/add/", term))


def _report(name: str, run: Any) -> None:
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    if getattr(run(), "status_code", 200) != 200:  # this first run also warms the caches
        raise RuntimeError(f"{name} failed")
    with CaptureQueriesContext(connection) as queries:
        started = time.process_time()
        run()
        print(f"{(time.process_time() - started) * 1000:6.0f} ms {len(queries):4} queries  {name}", flush=True)


if __name__ == "__main__":
    main()
