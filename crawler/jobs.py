from backend.jobs.registry import Job
from crawler.background import launch_crawls, unattended_crawls

JOBS = [Job("crawl", "crawl", launch_crawls, pending=lambda: unattended_crawls().count(), every=2)]
