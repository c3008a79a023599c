from typing import Any

from backend.corpus.counts import DUPLICATE, count_mature, count_pages
from backend.corpus.models import State
from backend.intake.models import Submission
from backend.jobs.registry import all_jobs
from backend.reading.preparing import unprepared_pages


def status() -> dict[str, Any]:
    counts = count_pages()
    waiting = {name: job.pending() for name, job in all_jobs().items() if job.pending}
    return {
        "pages": {str(name): counts[name] for name in (State.PUBLISHED, State.REVIEW, State.BLOCKED, DUPLICATE)},
        "mature": count_mature(),
        "pending": sum(waiting.values()),
        "pending_by_job": waiting,
        "unprepared": unprepared_pages().count(),
        "set_aside": {
            "junk": counts[State.JUNK],
            "not_japanese": counts[State.FOREIGN],
            "gone": counts[State.GONE],
            "failed": Submission.objects.filter(failed=True).count(),
        },
    }
