from typing import Any

from django.core.management.commands import migrate

from backend.jobs.locks import exclusive
from backend.operations.setup import is_migrated, prepare


class Command(migrate.Command):
    help = "Set up an empty data folder, starter lexicon included, or upgrade one."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout = self.stderr  # progress, not a result
        self.stderr.style_func = None
        with exclusive("migrate"):
            super().handle(*args, **options)
            # Django's test runner migrates too, and tests start with no rules.
            if is_migrated() and not options["run_syncdb"]:
                prepare()
