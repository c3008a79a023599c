"""All the work on a page that needs no stored page: analysing, screening and fingerprinting. It runs on every core."""

from collections import Counter
from dataclasses import dataclass

from analysis.language import is_japanese
from analysis.readings import Headword, WordTally
from backend.duplicates.folding import Fingerprint, fingerprint
from backend.intake.draft import Draft
from backend.policy.current import Policy, current_policy
from backend.search.page_analysis import searchable_fields, words_of
from filters.content import Content
from filters.findings import Judgement
from lexicons.difficulty import Assessment, assess


@dataclass(frozen=True, slots=True)
class Examined:
    judgement: Judgement | None
    """None for a page that is not Japanese, which is never shown and so not screened."""
    assessment: Assessment
    searchable: dict[str, str | bytes]
    fingerprint: Fingerprint


@dataclass(frozen=True, slots=True)
class ExaminedBatch:
    policy_version: int
    pages: dict[str, Examined]
    words: Counter[Headword]


def examine(drafts: list[Draft], tally: WordTally | None = None) -> ExaminedBatch:
    """A `tally` may be shared by batches only if all of them get stored."""
    policy = current_policy()
    pages, words = {}, []
    for draft in drafts:
        japanese = is_japanese(draft.text)
        content = draft.content() if japanese else Content()
        pages[draft.url] = _examine(content, policy if japanese else None)
        if draft.listed:
            words.append(words_of(content))
    return ExaminedBatch(policy.version, pages, (tally or WordTally()).count(words))


def _examine(content: Content, policy: Policy | None) -> Examined:
    return Examined(
        judgement=policy.screen(content) if policy else None,
        assessment=assess(content.analysis("text")),
        searchable=searchable_fields(content),
        fingerprint=fingerprint(content),
    )
