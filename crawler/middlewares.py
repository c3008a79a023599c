"""What is asked before every download, be it a page, a sitemap, a picture or a step of a redirect."""

from typing import Self, cast

from scrapy import Request
from scrapy.crawler import Crawler

from backend.sources.web.rules import obey_url_rules
from crawler.spider import SourceSpider


class UrlRules:
    async def process_request(self, request: Request) -> None:
        if not request.meta.get("robots_txt"):
            await obey_url_rules(request.url)


class RobotsTxt:
    """Scrapy's own ignores Crawl-delay, and takes a failing robots.txt as leave to fetch everything."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        if not request.meta.get("robots_txt"):
            request.meta["crawl_delay"] = await cast(SourceSpider, self._crawler.spider).robots.admit(request.url)
