from backend.jobs.registry import Job
from backend.sources.crawls import forget_old_visits, request_due_crawls
from backend.sources.link_analysis import analyse_links

JOBS = [
    Job("schedule-crawls", "crawl", request_due_crawls, every=30),
    Job("link-analysis", "upkeep", analyse_links, every=300),
    Job("forget-old-visits", "upkeep", forget_old_visits, every=3600),
]
