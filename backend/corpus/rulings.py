"""A moderator's word on one page."""

from datetime import datetime

from django.db import transaction

from backend.corpus.models import Page, Ruling
from backend.corpus.states import save_verdict, update_automatic_blocks
from backend.corpus.verdicts import cause_keys, judge_again
from backend.policy.current import current_policy
from filters.findings import Finding


class PageChangedError(Exception):
    """The page was recrawled, judged again or ruled on after the moderator saw it."""


def rule_on(page: Page, ruling: str, until: datetime | None = None) -> None:
    """Approve or block `page`, or with "" hand it back to the filters.

    An approval covers the causes that `page` holds now, which are those that the moderator saw.
    """
    page.ruling, page.ruling_until = ruling, until if ruling else None
    page.ruling_covers = cause_keys(map(Finding.from_json, page.causes)) if ruling == Ruling.APPROVE else []
    judge_again(page, current_policy())
    with transaction.atomic():
        if not save_verdict(page):
            raise PageChangedError(page.url)
        update_automatic_blocks([page])
