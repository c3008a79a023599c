"""A verdict's life, in memory: giving a page one, checking cheaply that it still holds, and judging the page again."""

import json
from collections.abc import Sequence
from typing import Any

from django.utils import timezone

from backend.corpus.inheritance import inherited_findings
from backend.corpus.judge import current_judge
from backend.corpus.models import UNJUDGED_STATES, Page, State
from backend.corpus.sql import PageRows
from backend.policy.current import Policy
from filters.content import SCREENED_FIELDS, Content
from filters.findings import Finding, Judgement

BASIS_FIELDS = ("policy_version", "judge", "grounds")
JUDGED_FIELDS = (
    *BASIS_FIELDS,
    *("state", "state_since", "findings", "causes", "hit_words", "severity", "category", "stage"),
    *("ruling", "ruling_covers", "ruling_until"),
    *("rating", "rating_causes", "rating_ruling", "rating_covers"),
)

_grounds_rows = PageRows(
    ["id", "revision", *BASIS_FIELDS, "findings", "ruling_until", "text_key", "group", *SCREENED_FIELDS]
)


def judge_again(page: Page, policy: Policy) -> None:
    judge_all([page], policy)


def judge_all(pages: Sequence[Page], policy: Policy) -> None:
    """Bring the pages, in memory, up to `policy` and today's judge."""
    policy = policy.inheriting(inherited_findings(pages, policy))
    for page in pages:
        if page.state in UNJUDGED_STATES:
            _end_expired_ruling(page)
            page.policy_version, page.judge = policy.version, current_judge()
        else:
            judgement = policy.rescreen(page.content(), page.stored_findings(), page.grounds_for(current_judge()))
            apply_judgement(page, judgement, policy.version)


def apply_judgement(page: Page, judgement: Judgement, version: int) -> None:
    _end_expired_ruling(page)
    page.policy_version, page.judge, page.grounds = version, current_judge(), judgement.grounds
    page.findings = [finding.to_json() for finding in judgement.findings]
    page.causes = [finding.to_json() for finding in judgement.causes]
    page.severity, page.hit_words = judgement.severity, judgement.hit_words
    page.category = judgement.causes[0].category if judgement.causes else ""
    page.stage = judgement.causes[0].stage if judgement.causes else ""
    page.rating_causes = [finding.to_json() for finding in judgement.rating_causes]
    page.rating = page.rating_under(judgement)
    set_state(page, page.state_under(judgement))


def set_state(page: Page, state: State) -> None:
    if page.state != state:
        page.state, page.state_since = state, timezone.now()


def clear_ruling(page: Page) -> None:
    page.ruling, page.ruling_covers, page.ruling_until = "", [], None


def _end_expired_ruling(page: Page) -> None:
    if page.ruling_until and page.ruling_until <= timezone.now():
        clear_ruling(page)


def unaffected_pages(ids: Sequence[int], policy: Policy) -> dict[int, int]:
    """Those of the pages that `policy` would judge as before, each with the revision of which that is true."""
    rows = [
        row for row in _grounds_rows(ids) if row.grounds and row.judge == current_judge() and row.ruling_until is None
    ]
    if not rows:
        return {}
    policy = policy.inheriting(inherited_findings(rows, policy)).for_pages(row.url for row in rows)
    return {row.id: row.revision for row in rows if _would_repeat(row, policy)}


def _would_repeat(row: Any, policy: Policy) -> bool:
    content = Content.of(row._replace(ruby=json.loads(row.ruby)))
    findings = map(Finding.from_json, json.loads(row.findings))
    return policy.would_repeat(row.grounds, content, findings, row.policy_version)
