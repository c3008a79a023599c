from typing import Any

from django.core.management.base import BaseCommand

from crawler.sample import crawl_sample


class Command(BaseCommand):
    help = "Crawl the bundled sample site, unless that has been done."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> str:
        return crawl_sample()
