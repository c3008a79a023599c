from backend.jobs.registry import Job
from backend.reading.preparing import launch_preparing

JOBS = [Job("prepare", "upkeep", launch_preparing, every=60)]
