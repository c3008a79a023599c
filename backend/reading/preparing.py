"""Annotating published pages before anyone opens them. It takes longer than all of intake, so it comes after."""

import logging
import subprocess
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from typing import NamedTuple

from django.db import DatabaseError, transaction
from django.db.models import Q, QuerySet

from analysis.sentences import Span, sentences_from
from analysis.standalone import looks_whole
from backend.corpus.models import Page, State
from backend.corpus.sql import insert
from backend.corpus.transitions import mark_prepared
from backend.dictionary.editions import current_edition
from backend.jobs.locks import Busy, exclusive
from backend.jobs.processes import process_pool, start_module, usable_cores
from backend.reading.annotating import TITLE, Place, annotate_now, preparer
from backend.reading.models import PreparedPart
from backend.reading.packing import pack
from backend.reading.parts import excerpt_of, parts_of
from filters.content import Visible
from lexicons.dictionary.bundled import Edition

logger = logging.getLogger(__name__)

LOCK = "preparing"

_BATCH_PAGES = 400
_BATCH_CHARACTERS = 100_000
_PAGES_LISTED = 20_000
_BATCHES_WORTH_A_POOL = 4
_PAGES_A_CHILD = 5_000
"""Its caches reach 1 GB by then, and further growth gains little."""

_children: list[subprocess.Popen[bytes]] = []

_Part = tuple[Span, list[Place]]


class _Prepared(NamedTuple):
    preparer: str
    digests: dict[int, str]
    parts: list[tuple[int, int, int, bytes]]


def unprepared_pages() -> QuerySet[Page]:
    own, published = preparer(current_edition()), Q(state=State.PUBLISHED)
    return Page.objects.filter(Q(prepared_by__lt=own) & published | Q(prepared_by__gt=own) & published)


def prepare_all(progress: Callable[[int], object], most: int, *, one_core: bool = False) -> None:
    """The newest first, until no page waits or `most` have been tried. The caller holds `LOCK`."""
    with ExitStack() as stack:
        pool = None
        while batches := list(_batches(min(most, _PAGES_LISTED))):
            most -= sum(map(len, batches))
            if pool is None and not one_core and usable_cores() > 1 and len(batches) >= _BATCHES_WORTH_A_POOL:
                pool = process_pool()
                stack.callback(pool.shutdown, cancel_futures=True)
            for prepared in (pool.map if pool else map)(_prepare, batches):
                progress(_store(prepared))


def launch_preparing() -> int:
    """In a process of its own: it would slow the worker's other threads, and its memory is freed when it ends."""
    _children[:] = [child for child in _children if child.poll() is None]
    if not _children and unprepared_pages().exists():
        with suppress(Busy):
            with exclusive(LOCK, wait=False):
                pass
            command = "prepare", "--attend", f"--limit={_PAGES_A_CHILD}"
            _children.append(start_module("backend", *command, stdin=subprocess.PIPE))
    return 0


def _batches(count: int) -> Iterator[list[int]]:
    ids: list[int] = []
    characters = 0
    for page_id, length in unprepared_pages().order_by("-id").values_list("id", "length")[:count]:
        ids.append(page_id)
        characters += length
        if len(ids) >= _BATCH_PAGES or characters >= _BATCH_CHARACTERS:
            yield ids
            ids, characters = [], 0
    if ids:
        yield ids


def _prepare(ids: list[int]) -> _Prepared:
    """A page that cannot be annotated gets no parts, so that it does not hold up the others."""
    edition = current_edition()
    fields = ("id", "digest", "excerpts_only", "title", "body__text", "body__ruby")
    digests, pages = {}, {}
    for page_id, digest, excerpts_only, title, text, ruby in Page.objects.filter(id__in=ids).values_list(*fields):
        digests[page_id] = digest
        pages[page_id] = list(_parts(Visible(title=title, text=text, ruby=tuple(map(tuple, ruby))), excerpts_only))
    return _Prepared(preparer(edition), digests, _packed(pages, edition))


def _packed(pages: dict[int, list[_Part]], edition: Edition) -> list[tuple[int, int, int, bytes]]:
    try:
        every = [place for parts in pages.values() for _, places in parts for place in places]
        sentences = iter(annotate_now(every, edition))
        return [
            (page_id, *span, pack({place.span[0]: next(sentences) for place in places}))
            for page_id, parts in pages.items()
            for span, places in parts
        ]
    except DatabaseError:
        raise
    except Exception:
        if len(pages) > 1:
            return [part for page_id, parts in pages.items() for part in _packed({page_id: parts}, edition)]
        logger.exception("Page %d could not be prepared for the reader", *pages)
        return []


def _parts(page: Visible, excerpts_only: bool) -> Iterator[_Part]:
    """The first has the title too. Of a page that may not be shown whole, only what can be shown is prepared."""
    opening = set(excerpt_of(page.text)) if excerpts_only else set()
    for index, (start, end) in enumerate(parts_of(page.text)):
        places = [Place(page, span) for span in sentences_from(page.text, start, end)]
        if excerpts_only:
            places = [place for place in places if place.span in opening or looks_whole(place.text)]
        if index == 0 and page.title:
            start, places = TITLE[0], [Place(page, TITLE), *places]
        if places:
            yield (start, end), places


@transaction.atomic
def _store(prepared: _Prepared) -> int:
    """A page that was recrawled meanwhile goes on waiting."""
    unchanged = mark_prepared(prepared.digests, prepared.preparer)
    PreparedPart.objects.filter(page__in=unchanged).delete()
    parts = [part for part in prepared.parts if part[0] in unchanged]
    insert(
        [PreparedPart(page_id=page_id, start=start, end=end, packed=packed) for page_id, start, end, packed in parts]
    )
    return len(unchanged)
