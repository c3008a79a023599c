from backend.jobs.registry import Job
from backend.search.empty_queries import forget_old_queries
from backend.search.indexer import index_pending, unindexed_pages
from backend.search.spaces import refresh_space

JOBS = [
    Job("index", "index", index_pending, pending=lambda: unindexed_pages().count()),
    Job("space", "upkeep", refresh_space, every=600),
    Job("empty-queries", "upkeep", forget_old_queries, every=3600),
]
