"""Crawls that the worker runs, each in a process of its own: it can be killed, and it gives its memory back."""

import os
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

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
            _children.append(_launch(pk))
            launched += 1
    return launched


def _launch(crawl_id: int) -> subprocess.Popen[bytes]:
    """The child ends when its standard input does, so it never outlives the worker."""
    return subprocess.Popen(
        [sys.executable, "-m", "crawler.child", str(crawl_id)],
        stdin=subprocess.PIPE,
        cwd=Path(__file__).parent.parent,
        env=os.environ | {"DJANGO_SETTINGS_MODULE": "backend.settings", "YOMIBA_DATA_DIR": str(settings.DATA_DIR)},
    )
