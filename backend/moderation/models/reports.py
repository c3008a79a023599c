from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from backend.corpus.models import Page


class Reason(models.TextChoices):
    HARMFUL = "harmful", _("harmful or upsetting")
    SPAM = "spam", _("advertising or spam")
    BROKEN = "broken", _("broken or unreadable")
    OTHER = "other", _("something else")


class Report(models.Model):
    """A learner's complaint. It hides nothing by itself, or anyone could empty the corpus."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="reports")
    user = models.ForeignKey(User, models.CASCADE, related_name="reports")
    reason = models.CharField(max_length=10, choices=Reason)
    note = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    text_digest = models.CharField(max_length=32, help_text="Of the text that was reported.")
    open = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "page"], name="one_report_a_page")]
        indexes = [models.Index(fields=["page"], name="report_open", condition=models.Q(open=True))]

    def __str__(self) -> str:
        return f"Report of page {self.page_id}"


class LinkOffer(models.Model):
    """A page that a learner sent. It stays private unless a moderator chooses otherwise."""

    page = models.OneToOneField(Page, models.CASCADE, primary_key=True, related_name="offer")
    open = models.BooleanField(default=True)

    class Meta:
        indexes = [models.Index(fields=["page"], name="offer_open", condition=models.Q(open=True))]

    def __str__(self) -> str:
        return f"Offer of page {self.page_id}"
