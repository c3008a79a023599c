"""The ordered table of stages, and running it on a page.

Any edit of the rules makes every page stale, but few edits concern any one page. So a judgement records its *grounds*:
for each stage, a digest of all that its findings depend on besides the page. While those are the same, so is the
verdict, and checking them needs no tokenising.
"""

import hashlib
import logging
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import zip_longest
from typing import NamedTuple

from filters.content import Content, Picture
from filters.findings import Finding, Judgement, Stage, Verdict
from filters.junk import JunkModel, junk_findings, shipped_junk_model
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
    inherited: Mapping[str, Sequence[Finding]] = field(default_factory=dict)
    """By URL, what counts against a page because of other pages."""
    screen_pictures: Callable[[Sequence[Picture]], Iterable[Finding]] = lambda pictures: ()
    rescreen_pictures: Callable[[Sequence[Finding]], Iterable[Finding]] = lambda stored: stored
    meaning_model: bytes | None = None
    """A retrained model, in place of the one that ships."""
    junk_model: JunkModel | None = None
    vouched: tuple[str, ...] = ()
    """How the URLs begin of the sources that an operator vouches for, such as a library of classics."""

    @cached_property
    def thresholds_digest(self) -> str:
        """A new category with the usual thresholds changes nothing."""
        return _digest(sorted((name, repr(each)) for name, each in self.thresholds.items() if each != Thresholds()))


@dataclass(frozen=True)
class Screening:
    """One page before the stages."""

    content: Content
    rules: Rules
    stored: Sequence[Finding] = ()
    """What its last judgement found."""

    @cached_property
    def terms(self) -> TermSearch:
        return TermSearch(self.content, self.rules.matcher)

    @property
    def is_vouched(self) -> bool:
        return self.content.url.startswith(self.rules.vouched)

    def stored_by(self, stage: Stage) -> list[Finding]:
        return [finding for finding in self.stored if finding.stage == stage]


class Filter(NamedTuple):
    stage: Stage
    find: Callable[[Screening], Iterable[Finding]]
    depends_on: Callable[[Screening], object] | None = None
    """A cheap stand-in for a costly `find`: all that it reads of the rules. Without one, `find` itself is run."""
    reusable: bool = False
    """Whether all of its findings are stored, so that it need not run while what it depends on is the same."""


def _digest(value: object) -> str:
    return hashlib.blake2b(ascii(value).encode(), digest_size=6).hexdigest()


_lasting_digest = lru_cache(maxsize=20_000)(_digest)
"""For terms and models, which meet page after page."""


def _url_findings(page: Screening) -> Iterable[Finding]:
    return filter(None, [page.rules.url_finding(page.content.url)] if page.content.url else [])


def _junk_findings(page: Screening) -> Iterable[Finding]:
    return () if page.is_vouched else junk_findings(page.content, page.rules.junk_model or shipped_junk_model())


def _picture_findings(page: Screening) -> Iterable[Finding]:
    """Pictures are not stored, so a stored page is judged by what was measured of them, and a crash stays."""
    stored = page.stored_by(Stage.PICTURES)
    if page.content.pictures and not stored:
        return page.rules.screen_pictures(page.content.pictures)
    measured = [finding for finding in stored if finding.category != CRASH_CATEGORY]
    crashes = [finding for finding in stored if finding.category == CRASH_CATEGORY]
    return [*crashes, *(page.rules.rescreen_pictures(measured) if measured else ())]


FILTERS = (
    Filter(Stage.URL, _url_findings),
    Filter(Stage.INHERITED, lambda page: page.rules.inherited.get(page.content.url, ())),
    Filter(
        Stage.LEXICON,
        lambda page: page.terms.findings(),
        depends_on=lambda page: sorted(map(_lasting_digest, page.terms.suspects())),
    ),
    Filter(
        Stage.MEANING,
        lambda page: meaning_findings(page.content, load_model(page.rules.meaning_model)),
        depends_on=lambda page: _lasting_digest(page.rules.meaning_model),
        reusable=True,
    ),
    Filter(Stage.JUNK, _junk_findings, depends_on=lambda page: page.is_vouched, reusable=True),
    Filter(Stage.PICTURES, _picture_findings),
)
"""Cheapest first. Every stage runs even when an early one blocks, so that the page can be weighed without that rule."""


def screen(content: Content, rules: Rules) -> Judgement:
    return rescreen(content, (), rules)


def rescreen(content: Content, stored_findings: Iterable[Finding], rules: Rules, grounds: str = "") -> Judgement:
    """Judge a stored page. With the `grounds` of its last judgement, stages that would repeat themselves are spared."""
    page = Screening(content, rules, list(stored_findings))
    findings: list[Finding] = []
    digests = []
    for each, before in zip_longest(FILTERS, grounds.split()[: len(FILTERS)]):
        try:
            digests.append(_run(each, page, before, findings))
        except Exception as error:  # it holds the page, and what the stage had found by then is kept
            logger.exception("The %s stage crashed", each.stage)
            evidence = repr(error)[:200]
            findings.append(Finding(each.stage, CRASH_CATEGORY, 1.0, "crash", Verdict.REVIEW, evidence=evidence))
    crashed = any(finding.category == CRASH_CATEGORY for finding in findings)
    grounds = "" if crashed else " ".join([*digests, rules.thresholds_digest])
    return replace(weigh(findings, rules.thresholds, page.is_vouched), grounds=grounds)


def would_repeat(
    grounds: str, content: Content, stored_findings: Iterable[Finding], rules: Rules, settled: Collection[Stage] = ()
) -> bool:
    """Whether `rescreen` would give the judgement that had these grounds. It costs a small part of finding out.

    The caller vouches that nothing has been edited since which the `settled` stages read.
    """
    page, digests = Screening(content, rules, list(stored_findings)), grounds.split()
    try:
        return digests[len(FILTERS) :] == [rules.thresholds_digest] and all(
            each.stage in settled or _digest(each.depends_on(page) if each.depends_on else list(each.find(page))) == was
            for each, was in zip(FILTERS, digests, strict=False)
        )
    except Exception:
        return False  # `rescreen` will meet the same crash, and hold the page for it


def _run(each: Filter, page: Screening, grounds_before: str | None, findings: list[Finding]) -> str:
    """Add a stage's findings, and return its grounds."""
    grounds = each.depends_on and _digest(each.depends_on(page))
    first = len(findings)
    findings.extend(page.stored_by(each.stage) if each.reusable and grounds == grounds_before else each.find(page))
    return grounds or _digest(findings[first:])
