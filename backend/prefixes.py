from django.db import connection
from django.db.models import Q


def starting_with(field: str, prefix: str) -> Q:
    """A prefix test that an index on the field can answer."""
    if connection.vendor == "sqlite":  # its LIKE ignores case, and so ignores the index
        return Q(**{f"{field}__range": (prefix, prefix + "\U0010ffff")})
    return Q(**{f"{field}__startswith": prefix})
