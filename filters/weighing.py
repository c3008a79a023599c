"""Findings to a verdict."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest

from filters.findings import Finding, Judgement, Stage, Verdict
from filters.scoring import scores
from lexicons.sensitive.starter import CATEGORIES


@dataclass(frozen=True, slots=True)
class Thresholds:
    """The scores at which a category holds and blocks a page. `math.inf` means never."""

    review: float = 1.0
    block: float = 3.0

    def verdict(self, score: float) -> Verdict:
        if score >= self.block:
            return Verdict.BLOCK
        return Verdict.REVIEW if score >= self.review else Verdict.ALLOW


DEFAULT_THRESHOLDS: Mapping[str, Thresholds] = dict.fromkeys(CATEGORIES, Thresholds())
"""A category that is not listed gets `Thresholds()`."""

_BLOCKED_SEVERITY = 10.0
"""Puts every block above every held page in the moderators' queue, as scores are capped just below it."""
_MAX_HITS_OF_A_TERM = 5
_MAX_HARMLESS_HITS = 10


def weigh(findings: Sequence[Finding], thresholds: Mapping[str, Thresholds]) -> Judgement:
    """The worst passage or the worst action decides."""
    if not findings:
        return Judgement(Verdict.ALLOW)
    severities: dict[Finding, float] = {}
    for finding in findings:
        if finding.action in (Verdict.REVIEW, Verdict.BLOCK):
            severities[finding] = _severity(finding.action, max(1.0, finding.weight))
    for category, value, reasons in scores(findings):
        verdict = thresholds.get(category, Thresholds()).verdict(value)
        if verdict != Verdict.ALLOW:
            for reason in reasons:
                severities[reason] = max(_severity(verdict, value), severities.get(reason, 0))
    ranked = sorted(severities, key=lambda cause: (-severities[cause], cause.stage == Stage.MEANING, -cause.weight))
    causes = _without_repeats(ranked)
    kept = tuple(_worth_keeping(findings, set(causes)))
    if not causes:
        return Judgement(Verdict.ALLOW, kept)
    severity = severities[causes[0]]
    return Judgement(Verdict.BLOCK if severity >= _BLOCKED_SEVERITY else Verdict.REVIEW, kept, tuple(causes), severity)


def _severity(verdict: Verdict, score: float) -> float:
    return min(score, _BLOCKED_SEVERITY - 0.1) + (_BLOCKED_SEVERITY if verdict == Verdict.BLOCK else 0)


def _without_repeats(causes: list[Finding]) -> list[Finding]:
    seen: Counter[tuple[str, str]] = Counter()
    kept = []
    for cause in causes:
        seen[cause.category, cause.rule] += 1
        if cause.stage != Stage.LEXICON or seen[cause.category, cause.rule] <= _MAX_HITS_OF_A_TERM:
            kept.append(cause)
    return kept


def _worth_keeping(findings: Sequence[Finding], causes: set[Finding]) -> list[Finding]:
    """A novel has hundreds of harmless hits. The lexicon runs again on a stale page, so a sample of them will do."""
    harmless = {(f.category, f.rule): f for f in reversed(findings) if f.stage == Stage.LEXICON and f not in causes}
    shown = causes.union(nlargest(_MAX_HARMLESS_HITS, harmless.values(), key=lambda hit: hit.weight))
    return [finding for finding in findings if finding.stage != Stage.LEXICON or finding in shown]
