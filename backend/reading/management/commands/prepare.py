from argparse import SUPPRESS
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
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
        parser.add_argument("--attend", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, attend: bool, **options: Any) -> None:
        if attend:
            end_with_input()
        try:
            with exclusive(LOCK, wait=False):
                total = unprepared_pages().count()
                with tqdm(total=total, unit=" pages", desc="Preparing for the reader", disable=attend or None) as bar:
                    prepare_all(bar.update, one_core=attend)
        except Busy:
            self.stderr.write("Another process is preparing the pages, and goes on until none waits.")
