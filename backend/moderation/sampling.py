"""Which published pages a preview reads. Its cost is bounded, whatever the size of the corpus."""

import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from analysis.batches import batched
from analysis.normalise import fold
from analysis.scripts import to_hiragana, to_katakana
from analysis.terms import word_terms
from analysis.tokens import analyse
from backend.corpus.models import Page, State
from backend.search.engines import SearchUnavailable
from backend.search.engines.query import AnyOf, Characters, Node, Phrase, TermField
from backend.search.generations import active_engine
from backend.search.indexer import unindexed_pages
from lexicons.sensitive.forms import forms_of
from lexicons.sensitive.terms import Term

MAX_PROPOSED = 10_000
MAX_TERMS = 500
_MAX_UNINDEXED = 200
_TERMS_PER_QUERY = 10
_PAGES_PER_QUERY = 50
_FIELDS: tuple[TermField, ...] = ("text", "title")


def proposed_ids(terms: Sequence[Term]) -> list[int]:
    """Pages that may hold one of the terms, in random order. What this misses is left to `random_ids`."""
    ids = set(unindexed_pages().order_by("-id").values_list("id", flat=True)[:_MAX_UNINDEXED])
    with suppress(SearchUnavailable), active_engine() as engine:
        for batch in batched(terms[:MAX_TERMS], _TERMS_PER_QUERY):
            if len(ids) >= MAX_PROPOSED:
                break
            if options := tuple({node: None for term in batch for node in _spellings(term)}):
                ids.update(hit.page_id for hit in engine.search(AnyOf(options), MAX_PROPOSED))
    return random.Random(0).sample(sorted(ids), len(ids))


def random_ids(count: int) -> tuple[list[int], int]:
    """Up to `count` ids, and the number that they were drawn from. An id without a page counts like any other."""
    ids = Page.objects.order_by("id").values_list("id", flat=True)
    every = range(ids.first() or 1, (ids.last() or 0) + 1)
    return random.Random(0).sample(every, min(count, len(every))), len(every)


def public_pages(ids: Iterable[int]) -> Iterator[tuple[int, Page | None]]:
    """Each id with its page, or with None if learners cannot find one. Pages are read as they are asked for."""
    pages = Page.objects.select_related("body").defer("body__terms", "body__term_ends", "body__ruby", "body__topic")
    for batch in batched(ids, _PAGES_PER_QUERY):
        # Asking for the state in SQL would tempt the planner to walk its index over the whole corpus.
        found = {page.id: page for page in pages.filter(id__in=batch) if page.listed and page.state == State.PUBLISHED}
        yield from ((page_id, found.get(page_id)) for page_id in batch)


def _spellings(term: Term) -> Iterator[Node]:
    """The matcher's own forms, conjugations included, in either kana; and the term's words in any spelling."""
    for form in forms_of(term):
        yield from map(Characters, (form.spelling, to_hiragana(form.spelling), to_katakana(form.spelling)))
    if words := word_terms(analyse(fold(term.text)).words):
        yield from (Phrase(field, words) for field in _FIELDS)
