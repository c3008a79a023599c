"""Many new rows at once. `bulk_create` compiles every value by itself, which costs more than screening the page."""

from collections.abc import Sequence
from operator import attrgetter

from django.db import connection, models

_NEED_ADAPTING = (models.JSONField, models.DateTimeField)


def insert(rows: Sequence[models.Model]) -> None:
    """Insert instances of one model. They are not told their ids, and no `pre_save` runs."""
    if not rows:
        return
    options, quote = rows[0]._meta, connection.ops.quote_name
    fields = [field for field in options.concrete_fields if field is not options.auto_field]
    names, places = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        columns = [list(map(attrgetter(field.attname), rows)) for field in fields]
        for field, values in zip(fields, columns, strict=True):
            if isinstance(field, _NEED_ADAPTING):
                values[:] = [field.get_db_prep_save(value, cursor.db) for value in values]
        cursor.executemany(
            f"INSERT INTO {quote(options.db_table)} ({names}) VALUES ({places})", list(zip(*columns, strict=True))
        )
