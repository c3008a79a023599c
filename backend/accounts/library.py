"""Bookmarks and history. Each write sets a state, so repeating it is harmless."""

from django.contrib.auth.models import User
from django.http import Http404
from django.utils import timezone

from backend.accounts.access import shown_to
from backend.accounts.models import Bookmark, Visit
from backend.corpus.gate import Shown


def readable_page(user: User, page_id: int) -> Shown:
    if shown := shown_to(user, [page_id]).get(page_id):
        return shown
    raise Http404


def bookmark(user: User, page_id: int) -> Bookmark:
    return Bookmark.objects.get_or_create(user=user, page_id=readable_page(user, page_id).id)[0]


def record_visit(user: User, page_id: int, part: int = 1) -> Visit:
    page = readable_page(user, page_id)
    state = {"part": part, "read_at": timezone.now()}
    return Visit.objects.update_or_create(user=user, page_id=page.id, defaults=state)[0]
