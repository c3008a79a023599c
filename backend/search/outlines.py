"""Choosing among what many pages hold, while reading only the few that are shown."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from backend.corpus.audience import Audience
from backend.corpus.gate import Outline, Packed, Shown, admit, admit_outlines
from backend.search.compiling import pages_holding
from backend.search.generations import active_engine
from backend.search.query.model import Query
from backend.search.results import Filters

PAGES_SAMPLED = 150

_PAGES_AT_ONCE = 12


def best_outlines(query: Query, filters: Filters, field: Packed, *, literals: bool = False) -> list[Outline]:
    """Of the best pages that may hold the query, with one for each group of versions. See `pages_holding`."""
    node = pages_holding(query, replace(filters, with_sentence_banks=True), literals=literals)
    with active_engine() as engine:
        hits = engine.search(node, PAGES_SAMPLED)
    firsts: dict[int, Outline] = {}
    for outline in admit_outlines(dict.fromkeys([hit.page_id for hit in hits]), filters.audience, field):
        firsts.setdefault(-outline.id if outline.group is None else outline.group, outline)
    return list(firsts.values())


def unpacked(outlines: list[Outline], dtype: np.dtype) -> tuple[NDArray[np.void], NDArray[np.intp]]:
    """All their records, and for each the index of its outline."""
    packed = [outline.packed for outline in outlines]
    counts = np.fromiter(map(len, packed), np.intp, len(packed)) // dtype.itemsize
    return np.frombuffer(b"".join(packed), dtype), np.arange(len(packed)).repeat(counts)


class Pages:
    """The pages of some outlines, read through the gate when they are first wanted."""

    def __init__(self, audience: Audience) -> None:
        self._audience = audience
        self._read: dict[int, Shown | None] = {}

    def get(self, outline: Outline, likely_next: Iterable[Outline] = ()) -> Shown | None:
        """None for one that has changed since. Some of `likely_next` are read with it."""
        if outline.id not in self._read:
            unread = (each.id for each in chain([outline], likely_next) if each.id not in self._read)
            ids = list(islice(unread, _PAGES_AT_ONCE))
            self._read |= dict.fromkeys(ids) | admit(ids, self._audience)
        page = self._read[outline.id]
        return page if page and page.digest == outline.digest else None
