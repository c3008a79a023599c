from backend.sources.models.crawl import Crawl, CrawlState
from backend.sources.models.host import Host
from backend.sources.models.resource import Resource
from backend.sources.models.source import Schedule, Source
from backend.sources.models.visit import Kind, Outcome, Visit

__all__ = ["Crawl", "CrawlState", "Host", "Kind", "Outcome", "Resource", "Schedule", "Source", "Visit"]
