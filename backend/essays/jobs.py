from backend.essays import processing
from backend.jobs.registry import Job

JOBS = [
    Job("read essays", "essays", processing.read_uploads, lambda: processing.unread_essays().count()),
    Job("compare essays", "essays", processing.compare_next_assignment, lambda: processing.stale_assignments().count()),
    Job("trace essays", "essays", processing.search_corpus, lambda: processing.unsearched_essays().count()),
]
