"""Replace the data in one transaction: readers see the old or the new, and a failure changes nothing."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from django.contrib.auth.models import User
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DataError, IntegrityError, connection, connections, transaction
from django.db.models import Model

from backend.corpus.inserting import insert_prepared
from backend.corpus.models import Page
from backend.jobs.locks import exclusive
from backend.operations.backups.layout import (
    END,
    FORMAT,
    BackupError,
    applied_migrations,
    columns,
    migrations_in_the_way,
    tables,
)
from backend.policy.current import policy_version
from backend.policy.models import PolicyVersion
from backend.search.models import Generation
from backend.search.rebuild import INDEXER_LOCK

_BATCH_BYTES = 2 * 2**20
_NUL = re.compile(rb"(?<!\\)((?:\\\\)*)\\u0000")


def is_in_use() -> bool:
    return User.objects.exists() or Page.objects.exists()


class Restored(NamedTuple):
    rows: int
    is_older: bool
    """Whether an earlier version made the backup."""


def restore_backup(file: IO[bytes]) -> Restored:
    """The old index is searched, behind the gate, until the indexer has built a new one."""
    parts = _parts(file)
    _check_header(header := next(parts))
    try:
        with exclusive(INDEXER_LOCK), connection.constraint_checks_disabled(), transaction.atomic():
            version_before = _empty_tables()
            rows = _fill_tables(parts)
            connection.check_constraints()
            # A sweep that is under way may yet stamp pages with the old number, which must never come round again.
            PolicyVersion.objects.filter(number__lt=version_before).update(number=version_before + 1)
            Generation.objects.update(stamp="the data from before a restore")
    except (DataError, IntegrityError) as error:
        raise BackupError(f"The database refused the backup's rows, and is unchanged: {error}") from error
    return Restored(rows, header["migrations"] != applied_migrations())


def _check_header(header: Any) -> None:
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise BackupError("This is not a Yomiba backup.")
    if differing := migrations_in_the_way(header["migrations"]):
        raise BackupError(
            f"The backup is from another version of Yomiba: it differs in {', '.join(differing[:5])}. "
            "Restore it with the version that made it, then upgrade and run `migrate`."
        )


def _empty_tables() -> int:
    """Returns the last policy version that judged pages. `TRUNCATE` would block searches until the commit."""
    names = [connection.ops.quote_name(table) for table in tables()]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # SQLite's transaction already keeps other writers out
            cursor.execute(f"LOCK TABLE {', '.join(names)} IN EXCLUSIVE MODE")
        version = policy_version() if Page.objects.exists() else 0
        for name in names:
            cursor.execute(f"DELETE FROM {name}")
    return version


def _fill_tables(parts: Iterator[Any]) -> int:
    models, rows = tables(), 0
    for part in parts:
        if isinstance(part, dict):
            model = models.get(part["table"])
            saved = part["columns"]
            if model is None or not columns(model).keys() >= set(saved):
                raise BackupError(f"The table {part['table']} is from another version of Yomiba. Nothing was changed.")
        else:
            assert model
            _insert(model, saved, part)
            rows += len(part)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    return rows


def _insert(model: type[Model], saved: list[str], rows: list[list[Any]]) -> None:
    """Past the ORM, which would renew `auto_now` dates and count each rule as an edit."""
    known = columns(model)
    added_since = [field for name, field in known.items() if name not in saved]
    fields, defaults = [*(known[name] for name in saved), *added_since], [field.get_default() for field in added_since]
    database = connections[DEFAULT_DB_ALIAS]  # `connection` is a proxy, too slow to ask for each value

    def prepared(row: list[Any]) -> list[Any]:
        values = zip(fields, row + defaults, strict=True)
        return [field.get_db_prep_save(field.to_python(value), database) for field, value in values]

    insert_prepared(model, fields, map(prepared, rows))


def _parts(file: IO[bytes]) -> Iterator[Any]:
    """The header, each table's heading, and its rows in batches."""
    batch, size, line = [], 0, None
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as unpacked:
            for raw in unpacked:
                if connection.vendor == "postgresql" and b"\\u0000" in raw:  # SQLite stores NUL; PostgreSQL cannot
                    raw = _NUL.sub(rb"\1\\ufffd", raw)
                line = json.loads(raw)
                if isinstance(line, list):
                    batch.append(line)
                    size += len(raw)
                if batch and (size > _BATCH_BYTES or isinstance(line, dict)):
                    yield batch
                    batch, size = [], 0
                if isinstance(line, dict) and line != END:
                    yield line
    except (EOFError, ValueError, gzip.BadGzipFile, zlib.error):
        line = None
    if line != END:
        raise BackupError("This is not a whole Yomiba backup: it is cut short or damaged. Nothing was changed.")
