from django.db import DatabaseError

from backend.search.engines import SearchUnavailable
from backend.search.generations import active_engine


def can_search() -> bool:
    try:
        with active_engine() as engine:
            engine.check()
    except (SearchUnavailable, DatabaseError):
        return False
    return True
