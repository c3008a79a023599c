"""Runs the stages on a page, cheapest first, and weighs what they find."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from filters.content import Content, Picture
from filters.findings import Finding, Judgement, Stage, Verdict
from filters.lexicon import term_findings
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


def screen(content: Content, rules: Rules) -> Judgement:
    """Every stage runs even when an early one blocks, so that the page can be weighed again once that rule is gone."""
    findings = _rule_findings(content, rules)
    findings += _guarded(Stage.MEANING, lambda: meaning_findings(content, load_model(rules.meaning_model)))
    if content.pictures:
        findings += _guarded(Stage.PICTURES, lambda: rules.screen_pictures(content.pictures))
    return weigh(findings, rules.thresholds)


def rescreen(content: Content, stored_findings: Iterable[Finding], rules: Rules) -> Judgement:
    """Apply today's URL rules, terms and thresholds, keeping what meaning and pictures found before."""
    findings = _rule_findings(content, rules)
    pictures = []
    for stored in stored_findings:
        if stored.stage == Stage.PICTURES and stored.category != CRASH_CATEGORY:
            pictures.append(stored)
        elif stored.stage in (Stage.MEANING, Stage.PICTURES):
            findings.append(stored)
    if pictures:
        findings += _guarded(Stage.PICTURES, lambda: rules.rescreen_pictures(pictures))
    return weigh(findings, rules.thresholds)


def _rule_findings(content: Content, rules: Rules) -> list[Finding]:
    return [
        *_guarded(Stage.URL, lambda: filter(None, [rules.url_finding(content.url)] if content.url else [])),
        *_guarded(Stage.LEXICON, lambda: term_findings(content, rules.matcher)),
    ]


def _guarded(stage: Stage, run: Callable[[], Iterable[Finding]]) -> list[Finding]:
    """A stage that crashes holds the page, and keeps what it had found by then."""
    findings: list[Finding] = []
    try:
        findings.extend(run())
    except Exception as error:
        logger.exception("The %s stage crashed", stage)
        findings.append(Finding(stage, CRASH_CATEGORY, 1.0, "crash", Verdict.REVIEW, evidence=repr(error)[:200]))
    return findings
