from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from backend.policy.models import Blocklist


class BlocklistTask(models.Model):
    """A list to import or remove. Millions of rules take minutes, so the worker does it."""

    created_at = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    reason = models.TextField(blank=True)
    name = models.CharField(max_length=255)
    removes = models.ForeignKey(Blocklist, models.SET_NULL, null=True, related_name="+")
    category = models.CharField(max_length=100, blank=True)
    file_name = models.CharField(max_length=255, blank=True, help_text="Empty for a removal.")
    pending = models.BooleanField(default=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    failed = models.BooleanField(default=False)
    result = models.TextField(blank=True)
    data = models.BinaryField(default=b"", help_text="The upload, until it has been imported.")

    def __str__(self) -> str:
        return self.name
