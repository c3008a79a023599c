"""The worker's side of a link. Slow sites and the page parser stay out of the processes that answer searches."""

import logging
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace

from django.db import connection
from django.db.models import F

from backend.accounts.links import Refusal, drop_unclaimed
from backend.accounts.models import Link
from backend.corpus.models import Page
from backend.intake.draft import Draft
from backend.intake.pipeline import take_in
from backend.moderation.reports import offer_link
from backend.sources.fetching import FetchRefused, fetch_draft
from backend.sources.models import Outcome

logger = logging.getLogger(__name__)

BATCH = 8
MAX_ATTEMPTS = 3
"""A page that kills the worker must not do so for ever."""

_BY_OUTCOME = {
    Outcome.BLOCKED: Refusal.UNSUITABLE,
    Outcome.SKIPPED: Refusal.NO_TEXT,
    Outcome.TEXTLESS: Refusal.NO_TEXT,
    Outcome.UNWANTED: Refusal.NOT_ALLOWED,
    Outcome.NOINDEX: Refusal.NOT_ALLOWED,
}


def pending_links() -> int:
    return Link.objects.filter(pending=True).count()


def fetch_pending() -> int:
    links = list(Link.objects.filter(pending=True).order_by("id")[:BATCH])
    if not links:
        return 0
    Link.objects.filter(id__in=[link.id for link in links]).update(attempts=F("attempts") + 1)
    with ThreadPoolExecutor(BATCH) as pool:
        downloads = {pool.submit(_download, link): link for link in links}
        for download in as_completed(downloads):
            _finish(downloads[download], download.result())
    return len(links)


def _download(link: Link) -> Draft | Refusal:
    if link.attempts >= MAX_ATTEMPTS:
        return Refusal.UNREACHABLE
    try:
        return fetch_draft(link.url)
    except FetchRefused as refused:
        # A private address is refused in the same words as a dead one, so that links cannot map our network.
        return _BY_OUTCOME.get(refused.outcome, Refusal.UNREACHABLE)
    except Exception:
        logger.exception("Link %d could not be read", link.id)
        return Refusal.UNREACHABLE
    finally:
        connection.close()  # this thread's own


def _finish(link: Link, result: Draft | Refusal) -> None:
    row = Link.objects.filter(id=link.id)
    if isinstance(result, Refusal):
        row.update(pending=False, refusal=result)
        return
    page_id = take_in([replace(result, listed=False)]).page_ids[result.url]
    row.update(pending=False, page_id=page_id)
    drop_unclaimed([page_id, link.page_id or page_id])  # the link was deleted meanwhile, or now leads elsewhere
    if Page.objects.filter(id=page_id, listed=False).exists():
        offer_link(page_id)
