import json
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from backend.operations.status import status


class Command(BaseCommand):
    help = "Count the pages by state, and the work that is waiting."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *args: Any, as_json: bool, **options: Any) -> None:
        report = status()
        if as_json:
            self.stdout.write(json.dumps(report))
            return
        jobs = report["pending_by_job"] | {"prepare": report["unprepared"]}
        waiting = {f"waiting for {job}": count for job, count in jobs.items() if count}
        mature = {"published, and too mature for children": report["mature"]}
        for name, count in (report["pages"] | report["set_aside"] | mature | waiting).items():
            self.stdout.write(f"{count:>11,}  {name.replace('_', ' ')}")
