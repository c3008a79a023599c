"""What became of the pages that were taken in."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.template.defaultfilters import pluralize

from analysis.batches import batched
from backend.corpus.models import Page, State

_IDS_PER_QUERY = 5_000


@dataclass(slots=True)
class Summary:
    page_ids: dict[str, int] = field(default_factory=dict)
    unchanged: int = 0

    def __add__(self, other: "Summary") -> "Summary":
        return Summary(self.page_ids | other.page_ids, self.unchanged + other.unchanged)

    def __str__(self) -> str:
        return describe(self.page_ids.values(), self.unchanged)


def describe(page_ids: Iterable[int], unchanged: int) -> str:
    """The closing line of a crawl or an ingest. It reads the pages as they are now, so call it after folding."""
    ids = sorted(set(page_ids))
    states: Counter[str] = Counter()
    groups: Counter[int] = Counter()
    for batch in batched(ids, _IDS_PER_QUERY):
        for state, group in Page.objects.filter(id__in=batch).values_list("state", "group"):
            states[state] += 1
            if state == State.PUBLISHED and group is not None:
                groups[group] += 1
    folded = groups.total() - len(groups) + _groups_led_from_outside(groups, set(ids))
    return (
        f"{len(ids):,} page{pluralize(len(ids))} ({unchanged:,} unchanged): "
        f"{states[State.PUBLISHED] - folded:,} published, "
        f"{states[State.REVIEW]:,} held for review, {states[State.BLOCKED]:,} blocked, "
        f"{folded:,} folded as copies, {states[State.FOREIGN]:,} not Japanese"
    )


def _groups_led_from_outside(groups: Iterable[int], ids: set[int]) -> int:
    """How many of these groups have a published page that came in at another time."""
    led: set[int | None] = set()
    for batch in batched(groups, _IDS_PER_QUERY):
        members = Page.objects.filter(group__in=batch, state=State.PUBLISHED)
        led |= {group for page_id, group in members.values_list("id", "group") if page_id not in ids}
    return len(led)
