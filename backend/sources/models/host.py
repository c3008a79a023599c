from django.db import models


class Host(models.Model):
    """Every crawler takes its turn at a server from this row, which is what keeps them polite together."""

    site = models.CharField(max_length=260, primary_key=True)
    free_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.site
