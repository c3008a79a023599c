from collections.abc import Iterable

from django.contrib.auth.models import AnonymousUser, User

from backend.accounts.models import Link
from backend.corpus.gate import Shown, admit


def shown_to(user: User | AnonymousUser, page_ids: Iterable[int | None]) -> dict[int, Shown]:
    """What the gate admits of these pages, counting the unlisted ones that this user sent."""
    ids = {page_id for page_id in page_ids if page_id is not None}
    shown = admit(list(ids))
    rest = ids - shown.keys()
    if rest and user.is_authenticated:
        sent = Link.objects.filter(user=user, page_id__in=rest).values_list("page_id", flat=True)
        shown |= admit(list(sent), unlisted=True)
    return shown
