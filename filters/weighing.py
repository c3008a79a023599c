"""Findings to a verdict."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from filters.findings import Finding, Judgement, Verdict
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


def weigh(findings: Sequence[Finding], thresholds: Mapping[str, Thresholds]) -> Judgement:
    scores: dict[str, float] = defaultdict(float)
    for finding in findings:
        scores[finding.category] += 0 if finding.action else finding.weight
    judged = [
        (finding.action or thresholds.get(finding.category, Thresholds()).verdict(scores[finding.category]), finding)
        for finding in findings
    ]
    for verdict in (Verdict.BLOCK, Verdict.REVIEW):
        if causes := tuple(finding for given, finding in judged if given == verdict):
            return Judgement(verdict, tuple(findings), causes, sum(cause.weight for cause in causes))
    return Judgement(Verdict.ALLOW, tuple(findings))
