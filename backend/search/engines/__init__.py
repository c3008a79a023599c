"""Search engines: one contract, one short module each."""

from backend.search.engines.choice import configured_engine, open_engine
from backend.search.engines.contract import Engine, Entry, Hit, IndexDamaged, SearchUnavailable

__all__ = ["Engine", "Entry", "Hit", "IndexDamaged", "SearchUnavailable", "configured_engine", "open_engine"]
