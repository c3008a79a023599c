from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from crawler.background import attend_crawl


class Command(BaseCommand):
    help = "Run a requested crawl until it ends or standard input closes. The worker starts this."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("crawl_id", type=int)

    def handle(self, crawl_id: int, **options: Any) -> None:
        attend_crawl(crawl_id)
