"""How many pages are in each state."""

from collections import Counter

from django.db.models import Count, QuerySet

from backend.corpus.models import Page, State

DUPLICATE = "duplicate"


def count_pages(pages: QuerySet[Page] | None = None) -> Counter[str]:
    """By state. Of a group's published pages one counts as published, and the others as `DUPLICATE`."""
    pages = Page.objects.all() if pages is None else pages
    counts = Counter(dict(pages.values_list("state").annotate(Count("id")).order_by()))
    grouped = pages.filter(state=State.PUBLISHED, group__isnull=False)
    sizes = grouped.aggregate(pages=Count("id"), groups=Count("group", distinct=True))
    counts[DUPLICATE] = sizes["pages"] - sizes["groups"]
    counts[State.PUBLISHED] -= counts[DUPLICATE]
    return counts
