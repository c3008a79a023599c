"""Catching stored verdicts up with the rules. Until it is done, the gate judges stale pages as they are asked for."""

from collections.abc import Sequence
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from backend.corpus.models import Page
from backend.corpus.standing import standing_verdicts
from backend.corpus.states import save_verdict, update_automatic_blocks
from backend.corpus.verdicts import JUDGED_FIELDS, judge_again
from backend.jobs.locks import PARTS, in_a_free_part
from backend.policy.current import current_policy, policy_version

_BATCH = 200


def stale_pages() -> QuerySet[Page]:
    return Page.objects.filter(policy_version__lt=policy_version())


def sweep() -> int:
    expired = Page.objects.filter(ruling_until__lte=timezone.now())
    for pages in (expired, stale_pages()):
        # Blocks of neighbouring ids, so that a batch's rows lie together on the disk.
        waiting = list(pages.values_list("id", flat=True)[: _BATCH * PARTS])
        if waiting and (done := in_a_free_part("sweep", partial(_sweep_part, pages, waiting))):
            return done
    return 0


def _sweep_part(pages: QuerySet[Page], waiting: list[int], part: int) -> int:
    own = [page_id for page_id in waiting if page_id // _BATCH % PARTS == part][:_BATCH]
    ids = list(pages.filter(id__in=own).values_list("id", flat=True))  # another worker may have done them since
    if ids:
        refresh_verdicts(ids)
    return len(ids)


def refresh_verdicts(ids: Sequence[int]) -> None:
    policy = current_policy()
    changed, regrounded, confirmed = [], [], standing_verdicts(ids, policy)
    for page in Page.objects.filter(id__in=set(ids) - confirmed.keys()).select_related("body"):
        before = _verdict(page)
        judge_again(page, policy)
        if _verdict(page) == before:
            confirmed[page.id] = page.revision
            regrounded.append(page)
        else:
            changed.append(page)
    with transaction.atomic():
        # A page that was recrawled meanwhile is not the one that we judged.
        revisions = Page.objects.filter(id__in=confirmed).select_for_update().values_list("id", "revision")
        untouched = {page_id for page_id, revision in revisions if confirmed[page_id] == revision}
        Page.objects.filter(id__in=untouched).update(policy_version=policy.version)
        Page.objects.bulk_update([page for page in regrounded if page.id in untouched], ["grounds"])
        update_automatic_blocks([page for page in changed if save_verdict(page)])


def _verdict(page: Page) -> list[object]:
    return [getattr(page, name) for name in JUDGED_FIELDS if name not in ("policy_version", "grounds")]
