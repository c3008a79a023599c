"""Leaving the screening to the workers, of which a cluster may have many."""

import zlib
from collections.abc import Callable, Iterable

from backend.intake.bulk import batches
from backend.intake.draft import Draft
from backend.intake.models import Submission
from backend.intake.pipeline import take_in
from backend.jobs.locks import PARTS, in_a_free_part

_BATCH = 100


def submit_all(drafts: Iterable[Draft], progress: Callable[[int], object]) -> str:
    total = 0
    for batch in batches(drafts):
        Submission.objects.bulk_create(
            Submission(part=zlib.crc32(draft.url.encode()) % PARTS, url=draft.url, title=draft.title, text=draft.text)
            for draft in batch
        )
        total += len(batch)
        progress(len(batch))
    return f"{total:,} pages are waiting for a worker"


def screen_submissions() -> int:
    return in_a_free_part("screen", _screen_part) if Submission.objects.exists() else 0


def _screen_part(part: int) -> int:
    rows = list(Submission.objects.filter(part=part).order_by("id")[:_BATCH])
    if rows:
        take_in(Draft(row.url, row.title, row.text) for row in rows)
        Submission.objects.filter(id__in=[row.id for row in rows]).delete()
    return len(rows)
