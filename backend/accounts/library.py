"""What a learner keeps of pages, each row beside what the gate admits of its page today."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

from django.contrib.auth.models import AnonymousUser, User
from django.http import Http404
from django.utils import timezone

from backend.accounts.models import Bookmark, HistoryItem, KeptWord, Link
from backend.corpus.audience import Audience
from backend.corpus.gate import Shown, admit
from backend.driver import select

Row = TypeVar("Row", Bookmark, KeptWord, Link, HistoryItem)

_PAGES_IN_MEMORY = 100


def audience_of(user: User | AnonymousUser) -> Audience:
    """The widest that this user may read as."""
    rows = select("SELECT audience FROM accounts_learner WHERE user_id = %s", [user.pk]) if user.pk else []
    return next((Audience(own) for (own,) in rows if own), None) or Audience.installed()


def shown_to(user: User | AnonymousUser, page_ids: Iterable[int | None], audience: Audience) -> dict[int, Shown]:
    """What the gate admits of these pages, counting the unlisted ones that this user sent."""
    ids = {page_id for page_id in page_ids if page_id is not None}
    shown = admit(list(ids), audience)
    rest = ids - shown.keys()
    if rest and user.is_authenticated:
        sent = Link.objects.filter(user=user, page_id__in=rest).values_list("page_id", flat=True)
        shown |= admit(list(sent), audience, unlisted=True)
    return shown


@dataclass(frozen=True)
class WithPage(Generic[Row]):
    row: Row
    page: Shown | None


def with_pages(user: User, rows: Iterable[Row], audience: Audience) -> Iterator[WithPage[Row]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, _PAGES_IN_MEMORY)):
        shown = shown_to(user, [row.page_id for row in batch], audience)
        yield from (WithPage(row, shown.get(row.page_id or 0)) for row in batch)


def readable_page(user: User, page_id: int) -> Shown:
    if shown := shown_to(user, [page_id], audience_of(user)).get(page_id):
        return shown
    raise Http404


def bookmark(user: User, page_id: int) -> Bookmark:
    page = readable_page(user, page_id)
    at = HistoryItem.objects.filter(user=user, page_id=page.id).values_list("at", flat=True).first()
    return Bookmark.objects.get_or_create(user=user, page_id=page.id, defaults={"at": at})[0]


def record_visit(user: User, page_id: int, part: int = 1, at: int | None = None) -> HistoryItem:
    page = readable_page(user, page_id)
    Bookmark.objects.filter(user=user, page_id=page.id).update(at=at)
    state = {"part": part, "at": at, "read_at": timezone.now()}
    return HistoryItem.objects.update_or_create(user=user, page_id=page.id, defaults=state)[0]
