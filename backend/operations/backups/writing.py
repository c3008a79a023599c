"""Making a backup while the service runs."""

import base64
import gzip
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.db import connection
from django.db.models import BinaryField
from django.utils import timezone

from backend.operations.backups.layout import END, FORMAT, BackupError, applied_migrations, columns, tables


def save_backup(path: Path) -> int:
    """The file appears whole or not at all, and only its owner can read it. Returns the number of rows."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".yomiba-backup-") as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            rows = write_backup(file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return rows


def write_backup(file: IO[bytes]) -> int:
    migrations = applied_migrations()
    if not migrations:
        raise BackupError("There is nothing to back up: this database has not been set up.")
    rows, encode = 0, json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_text).encode
    with _snapshot(), gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as packed:
        for line in _lines(migrations):
            packed.write(encode(line).encode("utf-8", "backslashreplace") + b"\n")
            rows += isinstance(line, tuple)
    return rows


def _lines(migrations: list[str]) -> Iterator[object]:
    yield {"format": FORMAT, "made_at": timezone.now(), "migrations": migrations}
    for table, model in tables().items():
        fields = columns(model)
        yield {"table": table, "columns": list(fields)}
        holds_files = any(isinstance(field, BinaryField) for field in fields.values())
        yield from model._base_manager.order_by("pk").values_list(*fields).iterator(20 if holds_files else 1000)
    yield END


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment of the database. Not `atomic`, which on SQLite would keep every writer waiting."""
    begin = "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _as_text(value: object) -> str:
    """In the forms that a field's `to_python` reads back."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
