"""JMdict, once imported. The JLPT vocabulary needs no table: it comes with the package."""

from django.db import models

MAX_KEY_LENGTH = 100


class Entry(models.Model):
    id = models.PositiveIntegerField(primary_key=True, help_text="JMdict's sequence number.")
    spellings = models.JSONField(help_text="With kanji, the usual one first.")
    readings = models.JSONField(help_text="Each with the spellings that it is limited to: [reading, [spelling]].")
    senses = models.JSONField()
    rank = models.PositiveSmallIntegerField(help_text="Lower is commoner.")

    def __str__(self) -> str:
        return f"JMdict entry {self.pk}"


class Key(models.Model):
    """What finds an entry: a spelling or reading, or a gloss."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="keys")
    text = models.CharField(max_length=MAX_KEY_LENGTH)
    is_gloss = models.BooleanField()
    rank = models.PositiveSmallIntegerField(help_text="Lower is a better answer.")

    class Meta:
        indexes = [models.Index(fields=["text", "is_gloss", "rank"], name="key_best_first")]

    def __str__(self) -> str:
        return self.text
