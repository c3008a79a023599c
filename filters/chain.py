"""Runs the stages on a page, cheapest first, and weighs what they find."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from filters.content import Content, Picture
from filters.findings import Finding, Judgement, Stage, Verdict
from filters.grounds import digest_grounds, digest_thresholds
from filters.lexicon import TermSearch
from filters.meaning.model import load_model
from filters.meaning.stage import meaning_findings
from filters.weighing import Thresholds, weigh
from lexicons.sensitive.matcher import Matcher

logger = logging.getLogger(__name__)

CRASH_CATEGORY = "error"


@dataclass(frozen=True)
class Rules:
    matcher: Matcher
    thresholds: Mapping[str, Thresholds] = field(default_factory=dict)
    url_finding: Callable[[str], Finding | None] = lambda url: None
    screen_pictures: Callable[[Sequence[Picture]], Iterable[Finding]] = lambda pictures: ()
    rescreen_pictures: Callable[[Sequence[Finding]], Iterable[Finding]] = lambda stored: stored
    meaning_model: bytes | None = None
    """A retrained model, in place of the one that ships."""

    @cached_property
    def thresholds_digest(self) -> bytes:
        return digest_thresholds(self.thresholds)


def screen(content: Content, rules: Rules) -> Judgement:
    """Every stage runs even when an early one blocks, so that the page can be weighed again once that rule is gone."""
    findings = _guarded(Stage.MEANING, lambda: meaning_findings(content, load_model(rules.meaning_model)))
    if content.pictures:
        findings += _guarded(Stage.PICTURES, lambda: rules.screen_pictures(content.pictures))
    return _judge(content, findings, rules)


def rescreen(content: Content, stored_findings: Iterable[Finding], rules: Rules) -> Judgement:
    """Apply today's URL rules, terms and thresholds, keeping what meaning and pictures found before."""
    return _judge(content, _carried_over(stored_findings, rules), rules)


def would_repeat(grounds: str, content: Content, stored_findings: Iterable[Finding], rules: Rules) -> bool:
    """Whether `rescreen` would give the judgement that had these grounds. It costs a small part of finding out."""
    findings = _url_findings(content, rules) + _carried_over(stored_findings, rules)
    try:
        return bool(grounds) and grounds == _grounds(findings, TermSearch(content, rules.matcher), rules)
    except Exception:
        return False  # `rescreen` will meet the same crash, and hold the page for it


def _judge(content: Content, later_findings: list[Finding], rules: Rules) -> Judgement:
    terms = TermSearch(content, rules.matcher)
    findings = _url_findings(content, rules) + _guarded(Stage.LEXICON, terms.findings) + later_findings
    return replace(weigh(findings, rules.thresholds), grounds=_grounds(findings, terms, rules))


def _grounds(findings: list[Finding], terms: TermSearch, rules: Rules) -> str:
    if any(finding.category == CRASH_CATEGORY for finding in findings):
        return ""
    return digest_grounds(findings, terms.suspects(), rules.thresholds_digest)


def _url_findings(content: Content, rules: Rules) -> list[Finding]:
    return _guarded(Stage.URL, lambda: filter(None, [rules.url_finding(content.url)] if content.url else []))


def _carried_over(stored_findings: Iterable[Finding], rules: Rules) -> list[Finding]:
    findings, pictures = [], []
    for stored in stored_findings:
        if stored.stage == Stage.PICTURES and stored.category != CRASH_CATEGORY:
            pictures.append(stored)
        elif stored.stage in (Stage.MEANING, Stage.PICTURES):
            findings.append(stored)
    if pictures:
        findings += _guarded(Stage.PICTURES, lambda: rules.rescreen_pictures(pictures))
    return findings


def _guarded(stage: Stage, run: Callable[[], Iterable[Finding]]) -> list[Finding]:
    """A stage that crashes holds the page, and keeps what it had found by then."""
    findings: list[Finding] = []
    try:
        findings.extend(run())
    except Exception as error:
        logger.exception("The %s stage crashed", stage)
        findings.append(Finding(stage, CRASH_CATEGORY, 1.0, "crash", Verdict.REVIEW, evidence=repr(error)[:200]))
    return findings
