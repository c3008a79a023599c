"""A learner's links: taking them, saying what became of them, and forgetting them."""

from enum import StrEnum

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from backend.accounts.entries import Entry
from backend.accounts.models import Link
from backend.corpus.models import Page, State
from backend.policy.automatic import may_fetch
from backend.ratelimit import spend
from backend.sources.addresses import clean_url


class LinkStatus(StrEnum):
    PENDING = "pending"
    READY = "ready"
    REFUSED = "refused"


class Refusal(models.TextChoices):
    """Fixed words: none repeats a term, a category or anything else of the page."""

    UNSUITABLE = "unsuitable", _("This page is not suitable for Yomiba.")
    IN_REVIEW = "in_review", _("A moderator has to look at this page first. Try again later.")
    NOT_JAPANESE = "not_japanese", _("This page is not in Japanese.")
    NO_TEXT = "no_text", _("There is no text to read at this address.")
    NOT_ALLOWED = "not_allowed", _("This site does not let Yomiba read the page.")
    UNREACHABLE = "unreachable", _("The page could not be fetched.")


_BY_STATE: dict[str, Refusal] = {
    State.REVIEW: Refusal.IN_REVIEW,
    State.FOREIGN: Refusal.NOT_JAPANESE,
    State.GONE: Refusal.UNREACHABLE,
}


class TooManyLinksError(Exception):
    def __init__(self, seconds: int) -> None:
        self.seconds = seconds


def send_link(user: User, address: str) -> Link:
    """Answers from the rules or the public corpus where it can, and otherwise leaves the link for the worker."""
    url = _clean(address)
    if waiting := Link.objects.filter(user=user, url=url, pending=True).first():
        return waiting
    if seconds := spend(f"links {user.pk}", settings.LINK_RATE):
        raise TooManyLinksError(seconds)
    state: dict[str, object] = {"sent_at": timezone.now(), "pending": False, "attempts": 0, "refusal": ""}
    if page := Page.objects.filter(url=url, listed=True).first():
        state["page"] = page
    elif may_fetch(url):
        state["pending"] = True
    else:
        state["refusal"] = Refusal.UNSUITABLE
    return Link.objects.update_or_create(user=user, url=url, defaults=state)[0]


def links_of(user: User) -> QuerySet[Link]:
    return Link.objects.filter(user=user).select_related("page")


def status_of(entry: Entry[Link]) -> LinkStatus:
    if entry.row.pending:
        return LinkStatus.PENDING
    return LinkStatus.READY if entry.page else LinkStatus.REFUSED


def refusal_of(entry: Entry[Link]) -> Refusal | None:
    """Worked out at each request, because rules and moderators' decisions change."""
    link = entry.row
    if entry.page or link.pending:
        return None
    if link.page:
        return _BY_STATE.get(link.page.state, Refusal.UNSUITABLE)
    return Refusal(link.refusal or Refusal.UNREACHABLE)


@transaction.atomic
def forget_links(links: QuerySet[Link]) -> None:
    page_ids = list(links.filter(page__listed=False).values_list("page_id", flat=True))
    links.delete()
    drop_unclaimed(page_ids)


def drop_unclaimed(page_ids: list[int]) -> None:
    """An unlisted page is kept only for those who sent it."""
    claimed = Link.objects.filter(page_id__in=page_ids).values("page_id")
    Page.objects.filter(id__in=page_ids, listed=False).exclude(id__in=claimed).delete()


def _clean(address: str) -> str:
    try:
        return clean_url(address if "://" in address else f"https://{address}")
    except ValueError:
        raise ValidationError({"url": _("That is not the address of a web page.")}) from None
