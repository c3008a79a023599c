"""The index proposes and the gate decides, a block of candidates at a time.

Each block is reranked by itself and blocks have fixed sizes, so the order of results is the same whatever the size of
the pages that they are read in.
"""

from collections.abc import Callable, Iterator
from itertools import chain, repeat
from typing import NamedTuple, TypeVar

from backend.corpus.audience import Audience
from backend.corpus.gate import Shown, admit
from backend.search.engines import Engine, Hit
from backend.search.engines.query import Node, Order

FIRST_BLOCK = 20
_LATER_BLOCKS = (40, 80)
_LARGEST_BLOCK = 160
_MAX_CANDIDATES = 4_000
_MAX_FRUITLESS = 600
"""Give up after this many candidates in a row without a result."""
_MAX_REFUSED = 600
"""Or after the gate has refused this many in all. It judges each anew until the sweep takes them out of the index."""

T = TypeVar("T")


class Candidate(NamedTuple):
    hit: Hit
    page: Shown


def accepted(
    engine: Engine,
    node: Node,
    audience: Audience,
    accept: Callable[[list[Candidate]], list[T]],
    order: Order | None = None,
    *,
    go_on: Callable[[], bool] = lambda: True,
    seen: set[int] | None = None,
    first: int = FIRST_BLOCK,
) -> Iterator[T]:
    """What `accept` makes of each block of admitted pages. A page is proposed once, with its best passage.

    `go_on` is asked after each block. Searches that share `seen` leave out what the earlier ones proposed.
    """
    seen = set() if seen is None else seen
    offset = fruitless = refused = 0
    for size in chain([first], _LATER_BLOCKS, repeat(_LARGEST_BLOCK)):
        hits = engine.search(node, size, offset, order)
        best = {hit.page_id: hit for hit in reversed(hits) if hit.page_id not in seen}
        pages = admit([hit.page_id for hit in hits if best.get(hit.page_id) is hit], audience) if best else {}
        results = accept([Candidate(best[page_id], page) for page_id, page in pages.items()]) if pages else []
        yield from results
        seen.update(best)
        offset += size
        fruitless = 0 if results else fruitless + len(best)
        refused += len(best) - len(pages)
        is_hopeless = fruitless >= _MAX_FRUITLESS or refused >= _MAX_REFUSED
        if len(hits) < size or offset >= _MAX_CANDIDATES or is_hopeless or not go_on():
            return
