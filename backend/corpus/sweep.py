"""Catching stored verdicts up with the rules. Until it is done, the gate judges stale pages as they are asked for."""

from collections.abc import Sequence
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from backend.corpus.inheritance import end_expired_blocks, unsettle_copies
from backend.corpus.judge import current_judge
from backend.corpus.models import LONG, STALE, Page, Ruling
from backend.corpus.transitions import follow_verdicts, save_verdict
from backend.corpus.verdicts import BASIS_FIELDS, JUDGED_FIELDS, judge_all, unaffected_pages
from backend.jobs.locks import PARTS, in_a_free_part
from backend.policy.current import current_policy, policy_version

_BATCH = 200


def stale_pages() -> QuerySet[Page, int]:
    first, *others = (pages.values_list("id", flat=True) for pages in _stale_sets())
    return first.union(*others, all=True)


def long_stale_pages() -> QuerySet[Page]:
    """They are swept first: searches propose them most often, and the gate takes longest to check them."""
    return Page.objects.filter(LONG).exclude(policy_version=policy_version(), judge=current_judge())


def _stale_sets() -> list[QuerySet[Page]]:
    """Apart, because an index answers each of them but not their disjunction."""
    judge = current_judge()
    return [
        Page.objects.filter(judge=judge, policy_version__lt=policy_version()),
        Page.objects.filter(judge__lt=judge),
        Page.objects.filter(judge__gt=judge),
    ]


def is_stale(page: Page, version: int) -> bool:
    return (page.policy_version, page.judge) != (version, current_judge())


def settle_inheritances() -> None:
    """Judge now the few pages that a change of another page has made stale."""
    unsettled = Page.objects.filter(judge=current_judge(), policy_version=STALE)
    while ids := list(unsettled.values_list("id", flat=True)[:_BATCH]):
        refresh_verdicts(ids)


def sweep() -> int:
    end_expired_blocks()
    expired = Page.objects.filter(ruling_until__lte=timezone.now())
    for pages in (expired, long_stale_pages(), *_stale_sets()):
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
    changed, regrounded, confirmed = [], [], unaffected_pages(ids, policy)
    pages = list(Page.objects.filter(id__in=set(ids) - confirmed.keys()).select_related("body"))
    verdicts_before = list(map(_verdict, pages))
    blocked_before = [page for page in pages if page.ruling == Ruling.BLOCK]
    judge_all(pages, policy)
    for page, before in zip(pages, verdicts_before, strict=True):
        if _verdict(page) == before:
            confirmed[page.id] = page.revision
            regrounded.append(page)
        else:
            changed.append(page)
    with transaction.atomic():
        # A page that was recrawled meanwhile is not the one that we judged.
        revisions = Page.objects.filter(id__in=confirmed).select_for_update().values_list("id", "revision")
        untouched = {page_id for page_id, revision in revisions if confirmed[page_id] == revision}
        Page.objects.filter(id__in=untouched).update(policy_version=policy.version, judge=current_judge())
        Page.objects.bulk_update([page for page in regrounded if page.id in untouched], ["grounds"])
        follow_verdicts([page for page in changed if save_verdict(page)])
        for page in blocked_before:
            if not page.ruling:  # it has expired
                unsettle_copies([page.text_key], but=page)


def _verdict(page: Page) -> list[object]:
    return [getattr(page, name) for name in JUDGED_FIELDS if name not in BASIS_FIELDS]
