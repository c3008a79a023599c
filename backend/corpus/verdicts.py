"""From the filters' judgement and a moderator's ruling to a page's state. Nothing here writes to the database."""

import hashlib
from collections.abc import Iterable

from django.utils import timezone

from backend.corpus.models import Page, Ruling, State
from backend.policy.current import Policy
from filters.findings import Finding, Judgement, Verdict

UNJUDGED_STATES = (State.FOREIGN, State.GONE)
"""No rule or ruling moves a page out of these; only new content does."""

JUDGED_FIELDS = (
    *("state", "state_since", "policy_version", "grounds", "findings", "causes", "severity", "category", "stage"),
    *("ruling", "ruling_covers", "ruling_until"),
)

_STATE_OF = {Verdict.ALLOW: State.PUBLISHED, Verdict.REVIEW: State.REVIEW, Verdict.BLOCK: State.BLOCKED}


def judge_again(page: Page, policy: Policy) -> None:
    """Bring the page, in memory, up to `policy`."""
    if page.state in UNJUDGED_STATES:
        _end_expired_ruling(page)
        page.policy_version = policy.version
    else:
        apply_judgement(page, policy.rescreen(page.content(), page.stored_findings()), policy.version)


def apply_judgement(page: Page, judgement: Judgement, version: int) -> None:
    _end_expired_ruling(page)
    page.policy_version, page.grounds = version, judgement.grounds
    page.findings = [finding.to_json() for finding in judgement.findings]
    page.causes = [finding.to_json() for finding in judgement.causes]
    page.severity = judgement.severity
    page.category = judgement.causes[0].category if judgement.causes else ""
    page.stage = judgement.causes[0].stage if judgement.causes else ""
    set_state(page, _state(page, judgement))


def set_state(page: Page, state: State) -> None:
    if page.state != state:
        page.state, page.state_since = state, timezone.now()


def clear_ruling(page: Page) -> None:
    page.ruling, page.ruling_covers, page.ruling_until = "", [], None


def cause_keys(causes: Iterable[Finding]) -> list[str]:
    """Names for findings that stay the same when their offsets or weights move.

    An approval ends when the title or text changes, but not when comments or pictures do: there, evidence counts too.
    """
    names = {
        ascii((each.stage.value, each.category, each.rule, str(each.action), each.field))
        + ("" if each.field in ("title", "text") else ascii(each.evidence))
        for each in causes
    }
    return sorted(hashlib.blake2b(name.encode(), digest_size=8).hexdigest() for name in names)


def _end_expired_ruling(page: Page) -> None:
    if page.ruling_until and page.ruling_until <= timezone.now():
        clear_ruling(page)


def _state(page: Page, judgement: Judgement) -> State:
    if page.ruling == Ruling.BLOCK:
        return State.BLOCKED
    if page.ruling == Ruling.APPROVE and set(cause_keys(judgement.causes)) <= set(page.ruling_covers):
        return State.PUBLISHED
    return _STATE_OF[judgement.verdict]
