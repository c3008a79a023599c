"""An app declares its background work as `JOBS` in its own `jobs.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Literal

from django.apps import apps
from django.utils.module_loading import module_has_submodule

Queue = Literal["crawl", "screen", "index", "sweep", "essays", "links", "upkeep"]


@dataclass(frozen=True)
class Job:
    name: str
    queue: Queue
    """Jobs of one queue take turns; queues run side by side."""
    step: Callable[[], int]
    """Does one bounded batch, safely even if repeated, and returns how many rows it finished."""
    pending: Callable[[], int] | None = None
    """How many rows are waiting, for jobs that drain a table."""
    every: float = 1.0
    """Seconds to rest after a step that found nothing to do."""
    shared: bool = False
    """Whether several workers may do it at once. Otherwise they take turns."""


@cache
def all_jobs() -> dict[str, Job]:
    owners = [app for app in apps.get_app_configs() if module_has_submodule(app.module, "jobs")]
    return {job.name: job for app in owners for job in import_module(f"{app.name}.jobs").JOBS}
