from backend.corpus.sweep import stale_pages, sweep
from backend.jobs.registry import Job

JOBS = [Job("sweep", "sweep", sweep, pending=lambda: stale_pages().count(), shared=True)]
