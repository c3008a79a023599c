from typing import Any

from django.core.management.base import BaseCommand
from tqdm import tqdm

from backend.search.engines import configured_engine
from backend.search.rebuild import indexable_pages, rebuild_index


class Command(BaseCommand):
    help = "Build a new index on the engine in YOMIBA_SEARCH and swap it in. Search stays up meanwhile."

    def handle(self, *args: Any, **options: Any) -> None:
        with tqdm(total=indexable_pages().count(), unit=" pages", desc="Indexing", disable=None) as bar:
            rebuild_index(bar.update)
        self.stdout.write(f"The new index on {configured_engine()} is in use.")
