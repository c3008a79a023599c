from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from backend.policy.models.categories import Category
from backend.policy.models.version import AuthoredRule
from filters.pictures import HASH_DIGITS

_HEXADECIMAL = RegexValidator(rf"\A[0-9a-f]{{{HASH_DIGITS}}}\Z")
_PROBABILITY = [MinValueValidator(0.0), MaxValueValidator(1.0)]


class KnownPicture(AuthoredRule):
    """A picture that is blocked or allowed wherever it appears, resized, recompressed or mirrored."""

    hash = models.CharField(_("perceptual hash"), max_length=HASH_DIGITS, unique=True, validators=[_HEXADECIMAL])
    allow = models.BooleanField(_("allow"), default=False, help_text=_("The page's text is still screened."))
    category = models.ForeignKey(
        Category, models.PROTECT, null=True, blank=True, related_name="pictures", verbose_name=_("category")
    )
    thumbnail = models.BinaryField(_("thumbnail"), blank=True, default=b"")

    class Meta:
        verbose_name = _("known picture")
        verbose_name_plural = _("known pictures")

    def __str__(self) -> str:
        return _("known picture %(number)s") % {"number": self.pk}


class PictureClassifier(AuthoredRule):
    """An ONNX image classifier. The newest enabled one decides in place of the skin and texture models."""

    source = models.CharField(
        _("model"), max_length=500, help_text=_("A Hugging Face name, or a folder that every worker can read.")
    )
    labels = models.JSONField(_("harmful labels"), help_text=_("Their probabilities are added up."))
    category = models.ForeignKey(Category, models.PROTECT, related_name="classifiers", verbose_name=_("category"))
    review_at = models.FloatField(_("hold for review from"), default=0.5, validators=_PROBABILITY)
    block_at = models.FloatField(_("block from"), default=0.9, validators=_PROBABILITY)
    enabled = models.BooleanField(_("enabled"), default=True)

    class Meta:
        verbose_name = _("picture classifier")
        verbose_name_plural = _("picture classifiers")

    def __str__(self) -> str:
        return self.source

    def clean(self) -> None:
        if None not in (self.review_at, self.block_at) and self.review_at > self.block_at:
            raise ValidationError(_("The threshold for review must not be above the one for blocking."))
