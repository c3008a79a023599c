from django.db import models


class Submission(models.Model):
    """A row that waits for a worker to screen it."""

    part = models.PositiveSmallIntegerField(help_text="By URL, so that one worker takes a URL's rows, in order.")
    url = models.TextField()
    title = models.TextField(blank=True)
    text = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["part", "id"], name="submission_in_order")]

    def __str__(self) -> str:
        return self.url
