from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from backend.intake.bulk import take_in_all
from backend.intake.draft import BadDraftError, Draft
from backend.intake.submissions import submit_all
from extraction.works.reading import read_works
from extraction.works.work import Found, Remark, Severity, Work


class Command(BaseCommand):
    help = (
        "Take in Aozora Bunko texts, EPUBs, MediaWiki dumps, JSON Lines, JSON, CSV, saved pages, documents, or folders"
        " and archives of them, and return when they are searchable and prepared for the reader."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "files", nargs="+", type=Path, metavar="FILE", help="a file, plain or compressed, or a folder"
        )
        parser.add_argument("--background", action="store_true", help="leave the work to the workers, and return")
        parser.add_argument(
            "--prepare-later", action="store_true", help="leave it to the worker to prepare the pages for the reader"
        )
        parser.add_argument("--tag", action="append", default=[], dest="tags", help="put every text on this shelf too")
        for name in ("author", "credit", "licence"):
            parser.add_argument(f"--{name}", default="", help="for the texts that state none")

    def handle(self, *args: Any, files: list[Path], background: bool, **options: Any) -> None:
        self.counts: Counter[str] = Counter()
        self.failures: list[str] = []
        with tqdm(unit=" pages", desc="Taking in", disable=None) as bar:
            drafts = self._drafts((found for file in files for found in read_works(file)), options)
            summary = (submit_all if background else take_in_all)(drafts, bar.update)
        self.stdout.write(summary + (f"; {self.counts['bad']:,} bad rows skipped" if self.counts["bad"] else ""))
        if self.failures:
            raise CommandError("; ".join(self.failures))
        if self.counts["bad"] and not self.counts["good"]:
            raise CommandError('No row could be read. Each must have a "text", and any "url" must be http or https.')
        if not (background or options["prepare_later"]):
            self.stdout.flush()
            call_command("prepare", limit=self.counts["good"], stderr=self.stderr)

    def _drafts(self, all_found: Iterable[Found], options: dict[str, Any]) -> Iterator[Draft]:
        for found in all_found:
            if isinstance(found, Remark):
                self._report(found)
                continue
            try:
                draft = Draft.of_work(_completed(found, options))
            except BadDraftError as error:
                self._report(Remark(Severity.BAD_ROW, str(error), found.place))
            else:
                self.counts["good"] += 1
                yield draft

    def _report(self, remark: Remark) -> None:
        if remark.severity is Severity.BAD_FILE:
            self.failures.append(str(remark))
            return
        self.counts["bad"] += remark.severity is Severity.BAD_ROW
        with tqdm.external_write_mode():
            self.stderr.write(str(remark))


def _completed(work: Work, options: dict[str, Any]) -> Work:
    given = {name: options[name] for name in ("author", "credit", "licence") if not getattr(work, name)}
    return replace(work, tags=(*options["tags"], *work.tags), **given)
