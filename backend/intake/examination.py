"""All the work on a page that needs no stored page: analysing, screening and fingerprinting. It runs on every core."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from analysis.language import is_japanese
from analysis.readings import Headword
from backend.duplicates.folding import fingerprint
from backend.intake.draft import Draft
from backend.policy.current import Policy, current_policy
from backend.search.page_analysis import headwords_of, searchable_fields
from filters.content import Content
from filters.findings import Judgement
from lexicons.difficulty import Assessment, assess


@dataclass(frozen=True, slots=True)
class Examined:
    judgement: Judgement | None
    """None for a page that is not Japanese, which is never shown and so not screened."""
    assessment: Assessment
    searchable: dict[str, str | bytes]
    fingerprint: Any


@dataclass(frozen=True, slots=True)
class ExaminedBatch:
    policy_version: int
    pages: dict[str, Examined] = field(default_factory=dict)
    words: Counter[Headword] = field(default_factory=Counter)


def examine(drafts: list[Draft]) -> ExaminedBatch:
    policy = current_policy()
    batch = ExaminedBatch(policy.version)
    for draft in drafts:
        japanese = is_japanese(draft.text)
        content = draft.content() if japanese else Content()
        batch.pages[draft.url] = _examine(content, policy if japanese else None)
        if draft.listed:
            batch.words.update(headwords_of(content))
    return batch


def _examine(content: Content, policy: Policy | None) -> Examined:
    return Examined(
        judgement=policy.screen(content) if policy else None,
        assessment=assess(content.analysis("text")),
        searchable=searchable_fields(content),
        fingerprint=fingerprint(content),
    )
