from backend.intake.submissions import screen_submissions, waiting_submissions
from backend.jobs.registry import Job

JOBS = [Job("screen", "screen", screen_submissions, pending=lambda: waiting_submissions().count(), shared=True)]
