"""Importing, updating and removing blocklists, in transactions short enough for a live service."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from backend.jobs.locks import exclusive
from backend.policy.categories import category_named
from backend.policy.models import Blocklist, UrlRule
from backend.policy.models.version import raise_version
from filters.urls.list_diff import ListDiff
from filters.urls.list_files import ListFiles, UnreadableList, opened_lists, read_lines
from filters.urls.list_lines import parse_line

BATCH = 10_000
_EXAMPLES = 5
_MAX_NAME = 255


@dataclass
class Imported:
    name: str
    category: str
    size: int = 0
    added: int = 0
    removed: int = 0
    skipped: int = 0
    examples: list[str] = field(default_factory=list)
    """The first skipped lines, each with its reason."""

    def __str__(self) -> str:
        counts = f"{self.added:,} added, {self.removed:,} removed, {self.size - self.added:,} unchanged"
        return f"{self.name} ({self.category}): {counts}" + (f", {self.skipped:,} skipped" if self.skipped else "")


def import_blocklist(
    path: Path, category: str = "", name: str = "", *, allow: bool = False, progress: Callable[[int], Any] = int
) -> list[Imported]:
    """Make the stored list match the file. It is known by its path unless it has a `name`: many are called `hosts`.

    Raises `ValueError`, with nothing changed, when the file holds no rule. After a crash, importing again finishes it.
    """
    name = name or str(path.absolute())
    with exclusive("blocklists"), opened_lists(path) as lists:
        if not category and not lists[0].folder:
            raise UnreadableList("only a UT1 folder names its own category; choose one")
        results = []
        for files in lists:
            full_name = f"{name}/{files.folder}" if len(lists) > 1 else name
            results.append(Imported(full_name[-_MAX_NAME:], category or files.folder))
            _import_one(files, allow or files.allow, results[-1], progress)
    if not any(result.size for result in results):
        raise UnreadableList("\n".join([f"{path} holds no URL rules", *results[0].examples]))
    return [result for result in results if result.size]


def remove_blocklist(blocklist: Blocklist) -> None:
    with exclusive("blocklists"):
        while ids := list(blocklist.rules.values_list("pk", flat=True)[:BATCH]):
            UrlRule.objects.filter(pk__in=ids).delete()
        blocklist.delete()


def _import_one(files: ListFiles, allow: bool, result: Imported, progress: Callable[[int], Any]) -> None:
    with closing(ListDiff()) as diff:
        result.size = diff.load_new(_read(files, allow, result))
        if not result.size:
            return
        blocklist, _ = Blocklist.objects.get_or_create(name=result.name, category=category_named(result.category))
        diff.load_old(blocklist.rules.values_list("pk", "pattern", "scope", "allow").iterator(BATCH))
        # Adding comes first, so that what both editions block is blocked at every moment between them.
        for rows in diff.added(BATCH):
            _insert(blocklist, rows)
            result.added += len(rows)
            progress(len(rows))
        for ids in diff.removed_ids(BATCH):
            result.removed += UrlRule.objects.filter(pk__in=ids).delete()[0]
            progress(len(ids))
    Blocklist.objects.filter(pk=blocklist.pk).update(size=result.size, imported_at=timezone.now())


def _read(files: ListFiles, allow: bool, result: Imported) -> Iterator[tuple[str, str, bool]]:
    for path in files.paths:
        for number, line in enumerate(read_lines(path), 1):
            try:
                for entry in parse_line(line):
                    yield entry.pattern, str(entry.scope), allow or entry.allow
            except ValueError as error:
                result.skipped += 1
                if len(result.examples) < _EXAMPLES:
                    result.examples.append(f"{path.name}, line {number}: {line[:80]!r}: {error}")


@transaction.atomic
def _insert(blocklist: Blocklist, rows: Sequence[tuple[str, str, int]]) -> None:
    """`bulk_create` would spend several minutes on five million model instances."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO policy_urlrule (pattern, scope, allow, category_id, blocklist_id, created_at, reason)"
            " SELECT column1, column2, column3 = 1, %s, %s, %s, ''"
            f" FROM (VALUES {','.join(['(%s,%s,%s)'] * len(rows))}) AS batch",
            [blocklist.category_id, blocklist.pk, now, *(value for row in rows for value in row)],
        )
    raise_version()
