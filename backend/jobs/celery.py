"""The worker for several machines: beat sends a message when a job is due, and a Celery thread does it.

The work itself is rows in the database, so a message that is lost, doubled or late costs nothing.
"""

import time
from collections.abc import Collection

from celery import Celery
from celery.beat import EmbeddedService
from django.conf import settings

from backend.jobs.registry import Job, all_jobs
from backend.jobs.worker import run_step

_TURN = 20
"""Seconds after which a busy job gives its thread back."""
_SHORTEST_WAIT = 5

app = Celery("yomiba", broker=settings.REDIS_URL, fixups=[])
app.conf.update(
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    broker_transport_options={"global_keyprefix": f"{settings.INSTALLATION_NAME}:", "socket_timeout": 10},
    task_ignore_result=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
    worker_redirect_stdouts=False,
)


@app.task(name="wake")
def wake(name: str) -> None:
    deadline = time.monotonic() + _TURN
    while run_step(all_jobs()[name]) == 0 and time.monotonic() < deadline:
        pass


def work(jobs: Collection[Job]) -> None:
    """Each worker has a beat of its own, for its own queues: none is special, and no queue fills unattended."""
    app.conf.beat_schedule = {
        job.name: {
            "task": wake.name,
            "args": [job.name],
            "schedule": job.every,
            "options": {"queue": job.queue, "expires": max(job.every, _SHORTEST_WAIT)},
        }
        for job in jobs
    }
    EmbeddedService(app, thread=True, scheduler_cls="celery.beat:Scheduler").start()
    queues = sorted({job.queue for job in jobs})
    silent = dict.fromkeys(["without_gossip", "without_mingle", "without_heartbeat", "quiet"], True)
    app.Worker(queues=queues, pool_cls="threads", concurrency=len(queues) + 1, loglevel="WARNING", **silent).start()
