"""Many new rows at once. `bulk_create` compiles every value by itself, which takes most of its time."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from django.db import DEFAULT_DB_ALIAS, connections, models

_NEED_ADAPTING = (models.JSONField, models.DateTimeField)


def insert(instances: Sequence[models.Model]) -> None:
    """Insert instances of one model. They are not told their ids, and no `pre_save` runs."""
    if not instances:
        return
    model, database = type(instances[0]), connections[DEFAULT_DB_ALIAS]
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    columns = [list(map(attrgetter(field.attname), instances)) for field in fields]
    for field, values in zip(fields, columns, strict=True):
        if isinstance(field, _NEED_ADAPTING):
            values[:] = [field.get_db_prep_save(value, database) for value in values]
    insert_prepared(model, fields, zip(*columns, strict=True))


def insert_prepared(model: type[models.Model], fields: Sequence[models.Field], rows: Iterable[Sequence]) -> None:
    """Each row has a value for each of `fields`, as the database's driver takes it."""
    database = connections[DEFAULT_DB_ALIAS]
    quote = database.ops.quote_name
    names, places = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    with database.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({places})", list(rows))
