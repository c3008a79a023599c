"""A backup is gzipped JSON Lines: a header, then each table's name followed by its rows as arrays, then an end mark."""

from django.apps import apps
from django.db import connection, migrations
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.operations.base import Operation
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, Model

from backend.search.models import Generation

FORMAT = "yomiba backup 1"
END = {"end": True}


class BackupError(Exception):
    """Its message is for the operator."""


def tables() -> dict[str, type[Model]]:
    """Every model's, so that a new one cannot be forgotten. Only the list of indexes belongs to the machine."""
    return {
        model._meta.db_table: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy and model is not Generation
    }


def columns(model: type[Model]) -> dict[str, Field]:
    return {field.attname: field for field in model._meta.local_concrete_fields}


def applied_migrations() -> list[str]:
    return sorted(f"{app}.{name}" for app, name in MigrationRecorder(connection).applied_migrations())


def migrations_in_the_way(of_the_backup: list[str]) -> list[str]:
    """Those that only one side has, except ours that only add: an older backup's rows take the new defaults."""
    only_adding = {
        f"{app}.{name}"
        for (app, name), migration in MigrationLoader(None).disk_migrations.items()
        if all(map(_only_adds, migration.operations))
    }
    theirs, ours = set(of_the_backup), set(applied_migrations())
    return sorted((theirs - ours) | (ours - theirs - only_adding))


def _only_adds(operation: Operation) -> bool:
    if isinstance(operation, migrations.AddField):
        field = operation.field
        return operation.preserve_default and not field.unique and not field.has_db_default()
    return isinstance(operation, migrations.CreateModel | migrations.AddIndex | migrations.RemoveIndex)
