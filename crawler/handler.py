"""Scrapy's only way to the network."""

from typing import cast

from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.http import Response

from backend.sources.addresses import site_of
from crawler.exchange import response_of
from crawler.spider import SourceSpider


class GuardedHandler(BaseDownloadHandler):
    async def download_request(self, request: Request) -> Response:
        spider = cast("SourceSpider", self.crawler.spider)
        headers = {str(name): value for name, value in request.headers.to_unicode_dict().items()}
        spider.downloader.check_site(request.url)
        reply = await spider.turns.take(
            site_of(request.url),
            request.meta.get("crawl_delay"),
            lambda: spider.downloader.get(request.url, request.meta["wanted"], headers),
        )
        return response_of(reply)
