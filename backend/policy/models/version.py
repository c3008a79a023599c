"""The policy version, and the base of every model whose edits raise it."""

import secrets
from collections.abc import Iterable
from typing import Any, ClassVar, Self, TypeVar

from django.conf import settings
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class PolicyVersion(models.Model):
    """One row. Its stamps are random, because a number comes round again after a rollback or a restore."""

    number = models.BigIntegerField(default=0)
    stamp = models.CharField(max_length=32)
    text_stamp = models.CharField(max_length=32, help_text="Changes only with the rules about text.")
    text_number = models.BigIntegerField(default=0, help_text="What `number` became when they last changed.")

    def __str__(self) -> str:
        return f"Policy version {self.number}"


def raise_version(*, text_rules: bool = False) -> None:
    """Call this inside the transaction of any edit that bypasses the models."""
    number, stamp = models.F("number") + 1, secrets.token_hex(16)
    changes = {"number": number, "stamp": stamp} | ({"text_number": number, "text_stamp": stamp} if text_rules else {})
    if not PolicyVersion.objects.update(**changes):
        PolicyVersion.objects.get_or_create(pk=1)
        PolicyVersion.objects.update(**changes)


R = TypeVar("R", bound="Rule")


class RuleQuerySet(models.QuerySet[R]):
    """Bulk edits skip `save`, so they raise the version here. `bulk_update` goes through `update`."""

    def update(self, **values: Any) -> int:
        with transaction.atomic():
            if count := super().update(**values):
                raise_version(text_rules=self.model.concerns_text)
        return count

    def delete(self) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            count, by_model = super().delete()
            if count:
                raise_version(text_rules=self.model.concerns_text)
        return count, by_model

    delete.queryset_only = True  # type: ignore[attr-defined]

    def bulk_create(self, objs: Iterable[R], *args: Any, **options: Any) -> list[R]:
        with transaction.atomic():
            if created := super().bulk_create(objs, *args, **options):
                raise_version(text_rules=self.model.concerns_text)
        return created


class Rule(models.Model):
    """Anything that can change a verdict. Every edit raises the policy version in its own transaction."""

    concerns_text: ClassVar[bool] = False
    """Whether an edit makes each process build its lexicon matcher and meaning model again."""

    objects: ClassVar[models.Manager[Self]] = RuleQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **options: Any) -> None:
        with transaction.atomic():
            super().save(*args, **options)
            raise_version(text_rules=self.concerns_text)

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            deleted = super().delete(*args, **options)
            raise_version(text_rules=self.concerns_text)
        return deleted


class AuthoredRule(Rule):
    """A rule that says who made it, when and why. It has no author when it came from a command or with the product."""

    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        verbose_name=_("author"),
    )
    reason = models.TextField(_("reason"), blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        abstract = True
