import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from backend.operations.backups.layout import BackupError
from backend.operations.backups.writing import save_backup, write_backup


class Command(BaseCommand):
    help = "Save rules, pages, decisions, accounts and essays to one file. The service may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="such as yomiba.jsonl.gz, or - for standard output")
        parser.add_argument("--replace", action="store_true", help="overwrite the file if it exists")

    def handle(self, file: str, replace: bool, **options: Any) -> None:
        if file != "-" and Path(file).exists() and not (replace and Path(file).is_file()):
            raise CommandError(f"{file} exists. Name a new file, or add --replace to overwrite an old backup.")
        try:
            rows = write_backup(sys.stdout.buffer) if file == "-" else save_backup(Path(file).resolve())
        except BackupError as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}. Earlier backups are untouched.") from error
        self.stderr.write(f"Saved {rows:,} rows.", self.style.SUCCESS)
