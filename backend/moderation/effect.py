"""How many published pages a change of the rules would hide.

Two samples are judged by the real filters: one of the pages that the index proposes, and one of all the others. The
second finds what the index cannot: disguises, and a word in the navigation that every page of a site shares.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from backend.corpus.models import Page, State
from backend.corpus.verdicts import apply_judgement
from backend.moderation.sampling import proposed_ids, public_pages, random_ids
from backend.policy.current import current_policy
from filters.content import Content
from filters.findings import Finding, Stage
from filters.lexicon import term_findings
from filters.weighing import Thresholds, weigh
from lexicons.sensitive.changes import Plan
from lexicons.sensitive.matcher import Matcher

SAMPLE_SIZE = 1000
CHARACTER_BUDGET = 400_000
"""Of the pages that one sample has to cut into words, which is where the time goes."""
MAX_EXAMPLES = 8
SWEEPING_PAGES = 100
SWEEPING_SHARE = 0.05

_ALWAYS_READ = 30
_GLANCE = 0.1
"""What a page without a hit costs, against one with."""


@dataclass(frozen=True, slots=True)
class Example:
    page: Page
    """In the state that it would have."""
    finding: Finding


@dataclass(slots=True)
class Effect:
    hit: float = 0
    held: float = 0
    blocked: float = 0
    published: float = 0
    exact: bool = True
    examples: list[Example] = field(default_factory=list)

    @property
    def hidden(self) -> int:
        return round(self.held + self.blocked)

    @property
    def share(self) -> float:
        return min(1, self.hidden / self.published) if self.published else 0

    @property
    def is_sweeping(self) -> bool:
        return self.hidden >= SWEEPING_PAGES or (self.hidden > 1 and self.share >= SWEEPING_SHARE)


def effect_of(plan: Plan, thresholds: Mapping[str, Thresholds]) -> Effect:
    """Of carrying out `plan`, and giving those categories new thresholds. Nothing is stored."""
    trial, effect = _Trial(plan, thresholds), Effect()
    if trial.terms or thresholds:
        proposed = proposed_ids(trial.terms) if trial.terms else []
        _sample(trial, effect, proposed[:SAMPLE_SIZE], len(proposed))
        _sample(trial, effect, *random_ids(SAMPLE_SIZE), counted_already=set(proposed))
        effect.examples.sort(key=lambda example: example.page.state == State.PUBLISHED)
        del effect.examples[MAX_EXAMPLES:]
    return effect


class _Trial:
    def __init__(self, plan: Plan, thresholds: Mapping[str, Thresholds]) -> None:
        self.terms = [change.after.term for change in plan.changes if change.after and change.after.enabled]
        self._matcher = Matcher(self.terms)
        self._replaced = {change.entry.key for change in plan.changes}
        self._categories = set(thresholds)
        self._policy = current_policy()
        self._thresholds = {**self._policy.rules.thresholds, **thresholds}

    def judge(self, page: Page) -> Finding | None:
        """Give the page, in memory, the state that it would have. Returns what concerns it of the change, if any."""
        content, stored = page.content(), page.stored_findings()
        hits = list(term_findings(content, self._matcher)) if self.terms else []
        concerned = hits or [finding for finding in stored if finding.category in self._categories]
        if not concerned:
            return None
        # A term with an action decides alone, which spares running the whole lexicon.
        others = [] if any(hit.action for hit in hits) else self._other_terms(content)
        kept = [finding for finding in stored if finding.stage != Stage.LEXICON]
        judgement = weigh([*sorted(hits + others, key=lambda hit: (hit.start, -hit.end)), *kept], self._thresholds)
        apply_judgement(page, judgement, self._policy.version)
        return next((cause for cause in judgement.causes if cause in hits or not hits), concerned[0])

    def _other_terms(self, content: Content) -> list[Finding]:
        hits = term_findings(content, self._policy.rules.matcher)
        return [hit for hit in hits if (hit.rule, hit.category) not in self._replaced]


def _sample(
    trial: _Trial, effect: Effect, ids: Sequence[int], drawn_from: int, counted_already: Collection[int] = ()
) -> None:
    drawn = published = 0
    spent = 0.0
    examples = []
    for page_id, page in public_pages(ids):
        if spent > CHARACTER_BUDGET and (drawn >= _ALWAYS_READ or spent > 3 * CHARACTER_BUDGET):
            break
        drawn += 1
        if page and page_id not in counted_already:
            published += 1
            if finding := trial.judge(page):
                examples.append(Example(page, finding))
            spent += (page.length + len(page.body.aside)) * (1 if finding else _GLANCE)
    scale = drawn_from / drawn if drawn else 0
    effect.exact &= drawn == drawn_from
    effect.published += published * scale
    effect.hit += len(examples) * scale
    effect.held += sum(example.page.state == State.REVIEW for example in examples) * scale
    effect.blocked += sum(example.page.state == State.BLOCKED for example in examples) * scale
    effect.examples += examples
