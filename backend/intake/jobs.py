from backend.intake.models import Submission
from backend.intake.submissions import screen_submissions
from backend.jobs.registry import Job

JOBS = [Job("screen", "screen", screen_submissions, pending=Submission.objects.count, shared=True)]
