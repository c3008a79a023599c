"""What learners put before the moderators."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from backend.corpus.models import Page
from backend.moderation.models import LinkOffer, Report


@transaction.atomic
def report_page(user: User, page_id: int, reason: str, note: str = "") -> None:
    """A learner has one voice on a page, and cannot raise again what was decided until the text changes."""
    digest = Page.objects.values_list("text_digest", flat=True).get(id=page_id)
    said = {"reason": reason, "note": note, "text_digest": digest}
    report, created = Report.objects.get_or_create(user=user, page_id=page_id, defaults=said)
    if not created and (report.open or report.text_digest != digest):
        since = report.created_at if report.open else timezone.now()
        Report.objects.filter(id=report.id).update(**said, open=True, created_at=since)


def offer_link(page_id: int) -> None:
    """Ask the moderators, once, whether a learner's link should join the public index."""
    LinkOffer.objects.get_or_create(page_id=page_id)
