"""From the `YOMIBA_SEARCH` setting to an engine."""

from functools import lru_cache
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from backend.search.engines.contract import Engine


def configured_engine() -> str:
    """Where new indexes are built, without credentials, so that it may be stored and shown."""
    parts = urlsplit(settings.SEARCH_ENGINE)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl().rstrip("/")


@lru_cache(maxsize=2)  # the index in use, and one being built
def open_engine(engine: str, index_name: str) -> Engine:
    folder = settings.DATA_DIR / "index" / index_name
    if engine == "tantivy":
        from backend.search.engines.tantivy import TantivyEngine

        return TantivyEngine(folder)
    if engine == "whoosh":
        from backend.search.engines.whoosh import WhooshEngine

        return WhooshEngine(folder)
    if engine.startswith(("http://", "https://")):
        return _opensearch(settings.SEARCH_ENGINE if engine == configured_engine() else engine, index_name)
    raise ImproperlyConfigured(f"YOMIBA_SEARCH is {engine!r}. It must be tantivy, whoosh or the URL of an OpenSearch.")


def _opensearch(url: str, index_name: str) -> Engine:
    try:
        from backend.search.engines.opensearch import OpenSearchEngine
    except ModuleNotFoundError as error:
        raise ImproperlyConfigured("OpenSearch needs the `cluster` extra: pip install '.[cluster]'") from error
    return OpenSearchEngine(url, index_name, alias=settings.INSTALLATION_NAME, **settings.OPENSEARCH)
