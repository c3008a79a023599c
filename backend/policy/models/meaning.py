from django.db import models
from django.utils.translation import gettext_lazy as _

from backend.policy.models.version import AuthoredRule


class MeaningModel(AuthoredRule):
    """A retrained meaning stage. The newest one is in force; with none, the one that ships with the product is."""

    concerns_text = True

    data = models.BinaryField()
    report = models.JSONField(_("before and after"), default=dict, blank=True)

    class Meta:
        verbose_name = _("meaning model")
        verbose_name_plural = _("meaning models")

    def __str__(self) -> str:
        return f"{self.created_at:%Y-%m-%d %H:%M}"
