import os
import sys
from argparse import SUPPRESS
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from backend.jobs.locks import Busy, exclusive
from backend.jobs.processes import end_with_input
from backend.reading.preparing import LOCK, prepare_all, unprepared_pages


class Command(BaseCommand):
    help = (
        "Annotate the published pages for the reader, on every core, so that they open at once."
        " The worker does the same on one core, and finishes whatever this leaves."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--limit", type=int, default=sys.maxsize, help="only so many, the newest first")
        parser.add_argument("--attend", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, limit: int, attend: bool, **options: Any) -> None:
        if limit < 0:
            raise CommandError("--limit cannot be negative.")
        if attend:
            end_with_input()
            os.nice(19)  # all other work comes first
        try:
            with exclusive(LOCK, wait=False):
                total = min(limit, unprepared_pages().count())
                with tqdm(total=total, unit=" pages", desc="Preparing for the reader", disable=attend or None) as bar:
                    prepare_all(bar.update, limit, one_core=attend)
        except Busy:
            self.stderr.write("Another process is preparing pages for the reader. The worker does any that it leaves.")
