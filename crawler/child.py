"""The process that the worker starts for one crawl: `python -m crawler.child CRAWL_ID`."""

import os
import signal
import sys
import threading

import django
from django.core.exceptions import ObjectDoesNotExist


def _end_with_parent() -> None:
    """The worker holds the other end of standard input."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)  # as after any crash, the leases lapse and the next worker resumes


def main(crawl_id: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.environ["DJANGO_SETTINGS_MODULE"] = "backend.settings"
    django.setup()
    from backend.sources.crawls import stop_crawl
    from backend.sources.models import Crawl
    from crawler.running import run_crawl

    crawl = Crawl.objects.get(pk=crawl_id)
    try:
        run_crawl(crawl)
    except ObjectDoesNotExist:
        return  # its source was deleted meanwhile
    except Exception as error:
        stop_crawl(crawl, f"{type(error).__name__}: {error}")
        raise


if __name__ == "__main__":
    main(int(sys.argv[1]))
