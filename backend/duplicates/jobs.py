from backend.duplicates.folding import fold_pending
from backend.duplicates.models import Arrival
from backend.jobs.registry import Job

JOBS = [Job("fold", "index", fold_pending, pending=lambda: Arrival.objects.count())]
