from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from backend.sources.models.source import Source


class CrawlState(models.TextChoices):
    WAITING = "waiting", _("waiting")
    RUNNING = "running", _("running")
    DONE = "done", _("done")
    FAILED = "failed", _("failed")
    STOPPED = "stopped", _("stopped")


class Crawl(models.Model):
    """One pass over a source. Its frontier and its log are the same rows: `visits`."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="crawls", verbose_name=_("source"))
    state = models.CharField(_("state"), max_length=10, choices=CrawlState, default=CrawlState.WAITING)
    requested_at = models.DateTimeField(_("requested"), default=timezone.now)
    finished_at = models.DateTimeField(_("finished"), null=True, blank=True)
    attended_until = models.DateTimeField(default=timezone.now, help_text="Kept in the future by a living crawler.")
    found = models.PositiveIntegerField(_("addresses found"), default=0)
    visited = models.PositiveIntegerField(_("addresses visited"), default=0)
    spent = models.PositiveIntegerField(default=0, help_text="Of the page budget.")
    listings = models.PositiveIntegerField(default=0, help_text="Sitemaps and feeds found.")
    rechecks = models.PositiveIntegerField(default=0, help_text="Known pages that no link led to.")
    outcomes = models.JSONField(default=dict, blank=True, help_text="How many visits had each outcome.")
    error = models.TextField(_("error"), blank=True)

    class Meta:
        verbose_name = _("crawl")
        verbose_name_plural = _("crawls")
        constraints = [
            models.UniqueConstraint(
                fields=["source"], condition=models.Q(finished_at__isnull=True), name="one_open_crawl_per_source"
            )
        ]

    def __str__(self) -> str:
        return f"{self.source} {self.requested_at:%Y-%m-%d %H:%M}"
