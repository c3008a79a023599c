from django.db import models
from django.utils import timezone


class Host(models.Model):
    """Every crawler takes its turn at a server from this row, which is what keeps them polite together."""

    site = models.CharField(max_length=260, primary_key=True)
    free_at = models.DateTimeField(default=timezone.now)
    crawl_delay = models.FloatField(default=0, help_text="In seconds, from its robots.txt.")

    def __str__(self) -> str:
        return self.site
