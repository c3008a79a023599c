"""From the `YOMIBA_SEARCH` setting to an engine."""

from functools import lru_cache

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from backend.search.engines.contract import Engine


def configured_engine() -> str:
    """Where new indexes are built, in a form that may be stored and shown."""
    return str(settings.SEARCH_ENGINE)


@lru_cache(maxsize=2)  # the index in use, and one being built
def open_engine(engine: str, index_name: str) -> Engine:
    if engine == "tantivy":
        from backend.search.engines.tantivy import TantivyEngine

        return TantivyEngine(settings.DATA_DIR / "index" / index_name)
    raise ImproperlyConfigured(f"YOMIBA_SEARCH is {engine!r}; it must be tantivy.")
