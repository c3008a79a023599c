from django.db import models
from django.utils.translation import gettext_lazy as _

from backend.corpus.models import MAX_URL_LENGTH
from backend.sources.models.crawl import Crawl


class Kind(models.TextChoices):
    """How a crawl came by an address."""

    START = "start", _("start address")
    LINK = "link", _("link")
    LISTING = "listing", _("sitemap or feed")
    RECHECK = "recheck", _("known page")


class Outcome(models.TextChoices):
    WAITING = "waiting", _("waiting")
    FETCHED = "fetched", _("fetched")
    UNCHANGED = "unchanged", _("unchanged")
    LISTING = "listing", _("read as a sitemap or feed")
    REDIRECTED = "redirected", _("redirected")
    ALIAS = "alias", _("another address of a page")
    TEXTLESS = "textless", _("without text")
    GONE = "gone", _("not found")
    UNWANTED = "unwanted", _("closed by robots.txt")
    NOINDEX = "noindex", _("asks not to be indexed")
    BLOCKED = "blocked", _("stopped by a URL rule")
    SKIPPED = "skipped", _("skipped")
    REFUSED = "refused", _("stopped by a guard")
    DEFERRED = "deferred", _("put off")
    FAILED = "failed", _("failed")


class Visit(models.Model):
    """An address in a crawl's frontier, and afterwards the record of what became of it."""

    crawl = models.ForeignKey(Crawl, models.CASCADE, related_name="visits", db_index=False)
    url = models.CharField(_("URL"), max_length=MAX_URL_LENGTH)
    site = models.CharField(max_length=260)
    kind = models.CharField(_("found as"), max_length=10, choices=Kind)
    depth = models.PositiveIntegerField(_("depth"), default=0)
    hops = models.PositiveSmallIntegerField(default=0, help_text="Redirects and listings since the last page.")
    likeness = models.CharField(max_length=16, blank=True, help_text="Of the page that led here; see `traps`.")
    repeats = models.PositiveSmallIntegerField(default=0, help_text="How long the way here has looked the same.")
    canonical = models.CharField(max_length=MAX_URL_LENGTH, blank=True, help_text="The address it gave way to.")

    leased_to = models.CharField(max_length=32, blank=True)
    leased_until = models.DateTimeField(null=True, blank=True)
    leases = models.PositiveSmallIntegerField(default=0)

    outcome = models.CharField(_("outcome"), max_length=10, choices=Outcome, default=Outcome.WAITING)
    reason = models.TextField(_("reason"), blank=True)

    class Meta:
        verbose_name = _("visit")
        verbose_name_plural = _("visits")
        constraints = [models.UniqueConstraint(fields=["crawl", "url"], name="one_visit_per_address")]
        indexes = [
            models.Index(fields=["crawl", "outcome", "site", "id"], name="visit_queue"),
            models.Index(fields=["leased_until"], name="visit_leased", condition=models.Q(leased_until__isnull=False)),
        ]

    def __str__(self) -> str:
        return self.url
