"""Reading and inserting many rows past the ORM, which is slower to build such a query than to run it."""

from collections import namedtuple
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models

from backend.corpus.models import Body, Page
from backend.driver import placeholders, select

_JSON = {each.name for model in (Page, Body) for each in model._meta.fields if isinstance(each, models.JSONField)}

_NEED_ADAPTING = (models.JSONField, models.DateTimeField)


class PageRows:
    """Rows with the named fields of `Page` and `Body` as attributes. JSON stays text until it is needed."""

    def __init__(self, names: Iterable[str]) -> None:
        names = list(dict.fromkeys(names))
        self._row: Any = namedtuple("Row", names)  # type: ignore[misc]
        columns = ", ".join(f'CAST("{name}" AS text)' if name in _JSON else f'"{name}"' for name in names)
        self._query = f"SELECT {columns} FROM corpus_page JOIN corpus_body ON page_id = id WHERE id IN "

    def __call__(self, ids: Sequence[int]) -> list[Any]:
        if not ids:
            return []
        return list(map(self._row._make, select(f"{self._query}({placeholders(ids)})", ids)))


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
