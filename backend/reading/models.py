from django.db import models

from backend.corpus.models import Page


class PreparedPart(models.Model):
    """The annotated sentences of one part of a page. They count while `Page.prepared_by` names today's code."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="+", db_index=False)
    start = models.IntegerField()
    end = models.IntegerField()
    packed = models.BinaryField(help_text="See backend.reading.packing.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "end"], name="one_prepared_part")]

    def __str__(self) -> str:
        return f"Page {self.page_id} from {self.start}"
