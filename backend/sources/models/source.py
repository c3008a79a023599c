from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from backend.sources.addresses import clean_url

MAX_DEPTH = 10_000
MAX_BUDGET = 10_000_000
MAX_DELAY = 60


def validate_urls(lines: str) -> None:
    for url in lines.split():
        try:
            clean_url(url)
        except ValueError:
            raise ValidationError(_("“%(url)s” is not an http:// or https:// address."), params={"url": url}) from None


class Schedule(models.IntegerChoices):
    """Hours from one crawl to the next."""

    MANUAL = 0, _("only when asked")
    HOURLY = 1, _("every hour")
    DAILY = 24, _("every day")
    WEEKLY = 24 * 7, _("every week")
    MONTHLY = 24 * 30, _("every month")


class Source(models.Model):
    """A site, or a part of one, that an operator wants in the corpus."""

    name = models.CharField(_("name"), max_length=200)
    start_urls = models.TextField(
        _("start addresses"), validators=[validate_urls], help_text=_("Pages, sitemaps or feeds, one a line.")
    )
    scope = models.TextField(
        _("scope"),
        blank=True,
        validators=[validate_urls],
        help_text=_("Only addresses that begin with one of these lines. Empty: the sites of the start addresses."),
    )
    excluded = models.TextField(
        _("left out"),
        blank=True,
        validators=[validate_urls],
        help_text=_("Never addresses that begin with one of these lines."),
    )
    max_depth = models.PositiveIntegerField(
        _("depth"),
        default=30,
        validators=[MaxValueValidator(MAX_DEPTH)],
        help_text=_(
            "How many links away from a start address. At 0, only the start pages, or what a start feed lists."
        ),
    )
    page_budget = models.PositiveIntegerField(
        _("page budget"),
        default=10_000,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_BUDGET)],
        help_text=_("The most pages that one crawl looks for."),
    )
    schedule = models.PositiveIntegerField(_("schedule"), choices=Schedule, default=Schedule.WEEKLY)
    delay = models.FloatField(
        _("delay"),
        default=1.0,
        validators=[MinValueValidator(0), MaxValueValidator(MAX_DELAY)],
        help_text=_("Seconds between requests to one host. A longer Crawl-delay in robots.txt wins."),
    )
    licence = models.TextField(_("licence"), blank=True, help_text=_("The terms on which the site's text is used."))
    full_text = models.BooleanField(
        _("show the full text"), default=False, help_text=_("Off: the reader shows only excerpts and a link.")
    )
    allow_private = models.BooleanField(
        _("allow private addresses"),
        default=False,
        help_text=_("For a site on your own network. Such a crawl contacts no other site."),
    )

    class Meta:
        verbose_name = _("source")
        verbose_name_plural = _("sources")

    def __str__(self) -> str:
        return self.name
