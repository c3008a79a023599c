"""Crawls that the worker runs, each in a process of its own: it can be killed, and it gives its memory back."""

import subprocess
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from backend.jobs.processes import start_module
from backend.sources.models import Crawl

CRAWLS_AT_ONCE = 3
_TIME_TO_START = timedelta(seconds=60)
_children: list[subprocess.Popen[bytes]] = []


def unattended_crawls() -> QuerySet[Crawl]:
    """Those that wait to begin, and those whose crawler has died."""
    return Crawl.objects.filter(finished_at=None, attended_until__lte=timezone.now())


def launch_crawls() -> int:
    _children[:] = [child for child in _children if child.poll() is None]
    launched = 0
    for pk in unattended_crawls().order_by("pk").values_list("pk", flat=True)[: CRAWLS_AT_ONCE - len(_children)]:
        if unattended_crawls().filter(pk=pk).update(attended_until=timezone.now() + _TIME_TO_START):
            _children.append(start_module("crawler.child", str(pk), stdin=subprocess.PIPE))
            launched += 1
    return launched
