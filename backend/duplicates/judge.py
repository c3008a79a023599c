"""The cascade, over stored pages."""

from collections.abc import Iterable

from analysis.duplicates.sketch import Sketch
from analysis.duplicates.triage import Verdict, triage
from backend.duplicates.models import PageSketch


class Judge:
    """Compares pages by id, and remembers what it has read for the length of one batch."""

    def __init__(self) -> None:
        self.sketches: dict[int, Sketch] = {}

    def load(self, page_ids: Iterable[int]) -> None:
        rows = PageSketch.objects.filter(pk__in=set(page_ids) - self.sketches.keys()).values_list("pk", "data")
        self.sketches.update((page_id, Sketch.from_bytes(bytes(data))) for page_id, data in rows)

    def likely_versions(self, page_id: int, candidates: Iterable[int]) -> list[int]:
        """The candidates that their sketches do not rule out, closest first."""
        sketch = self.sketches[page_id]
        verdicts = {other: triage(sketch, self.sketches[other]) for other in candidates if other in self.sketches}
        likely = [other for other, verdict in verdicts.items() if verdict is None or verdict.duplicate]
        return sorted(likely, key=lambda other: (verdicts[other] is None, -sketch.cosine(self.sketches[other])))

    def compare(self, one: int, other: int) -> Verdict:
        return triage(self.sketches[one], self.sketches[other]) or Verdict(False, 0, "cosine")
