import sys
from argparse import ArgumentParser, FileType
from typing import IO, Any

from django.core.management import BaseCommand, CommandError, call_command

from backend.intake.pipeline import make_searchable
from backend.operations.backups.layout import BackupError
from backend.operations.backups.restoring import is_in_use, restore_backup
from backend.operations.setup import is_migrated


class Command(BaseCommand):
    help = "Replace all data with a backup's, and rebuild the index. The service may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=FileType("rb"), help="what `backup` wrote, or - for standard input")
        parser.add_argument("--replace", action="store_true", help="discard the accounts and pages that are here")

    def handle(self, file: IO[bytes], replace: bool, **options: Any) -> None:
        with file:
            if not is_migrated():
                call_command("migrate", verbosity=0, stdout=sys.stderr)
            if is_in_use() and not replace:
                raise CommandError("This installation has accounts or pages. Add --replace to discard them.")
            try:
                rows, is_older = restore_backup(file)
            except BackupError as error:
                raise CommandError(error) from error
        self.stderr.write(f"Restored {rows:,} rows. Rebuilding the index.", self.style.SUCCESS)
        if is_older:  # today's starter rules, roles and permissions
            call_command("migrate", verbosity=0, stdout=sys.stderr)
        make_searchable()
