import os
from typing import Any

from django.core.management.base import BaseCommand

from backend.jobs.signals import stop_signal
from backend.jobs.worker import work_until


class Command(BaseCommand):
    help = "Do the background work: crawls, sweeps, folding, indexing and essays. `serve` starts one of these."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        os.nice(10)  # learners' requests come first
        work_until(stop_signal())
