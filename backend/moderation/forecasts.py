"""The rules as a change would leave them, built in memory beside those in force."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from enum import StrEnum
from functools import cache, partial
from typing import Any, NamedTuple

from backend.corpus.models import Page, State
from backend.corpus.sweep import is_stale
from backend.corpus.verdicts import judge_all
from backend.moderation.changes import Changes
from backend.moderation.sampling import forwarding_ids, hidden_pages, hosted_ids, mentioning_ids, proposed_ids
from backend.policy.blocklists import ListUpdate
from backend.policy.current import Policy, current_policy
from backend.policy.lexicon import stored_terms
from backend.policy.models import Category, UrlRule, VouchedSite
from backend.policy.url_lookup import RuleRow, url_finding
from backend.prefixes import starting_with
from filters.findings import Finding, Rating, Stage
from filters.lexicon import term_findings
from filters.weighing import Thresholds
from lexicons.sensitive.changes import Change
from lexicons.sensitive.matcher import Matcher


class Shift(StrEnum):
    """How a change moves a page."""

    HIDDEN = "hidden"
    REVEALED = "revealed"
    RESTRICTED = "restricted"
    """It stays published, but children no longer see it."""
    OPENED = "opened"
    """Children see a published page that they did not."""


class MovedPage(NamedTuple):
    page: Page
    """As the change would leave it."""
    shift: Shift
    cause: Finding | None
    """The one that comes or goes."""


class _ForecastPolicy(Policy):
    def for_pages(self, urls: Iterable[str]) -> Policy:
        return self  # looking them up ahead would find the stored URL rules


class Forecast:
    """Of `changes` and new `editions` of blocklists.

    `rulings` gives pages' fields as an undo would put them back, and `rules` replaces parts of `Rules` outright.
    """

    def __init__(
        self,
        changes: Changes,
        editions: Sequence[ListUpdate] = (),
        rulings: Mapping[int, dict[str, Any]] | None = None,
        **rules: Any,
    ) -> None:
        self._now, self._editions, self._rulings = current_policy(), editions, rulings or {}
        self._always_judged = {*self._rulings, *forwarding_ids()}
        self._edits = changes.plan.changes
        self._url_rows = [row for row in changes.rows if row.model is UrlRule]
        self._has_url_rules = bool(self._url_rows or editions)
        self._categories = dict(Category.objects.values_list("id", "name"))
        self._has_model, self._has_pictures = "meaning_model" in rules, "rescreen_pictures" in rules
        self._thresholds = self._new_thresholds(changes)
        self._stricter = [change.entry.term for change in self._edits if _may_hide(change)]
        self._touched = [side.term for change in self._edits for side in (change.before, change.after) if side]
        if self._edits or self._thresholds:
            entries = {**stored_terms(), **{change.entry.key: change.after for change in self._edits}}
            terms = [entry.term for entry in entries.values() if entry and entry.enabled]
            self._touched += [term for term in terms if term.category in self._thresholds]
            rules["matcher"] = Matcher(terms) if self._edits else self._now.rules.matcher
            rules["thresholds"] = {**self._now.rules.thresholds, **self._thresholds}
        if self._has_url_rules:
            rules["url_finding"] = cache(partial(url_finding, amend=self._amended))
        self._vouching = self._amend_vouching(changes, rules)
        self._touched_matcher = Matcher(set(self._touched))
        version = self._now.version + 1
        self._then = _ForecastPolicy(version, replace(self._now.rules, **rules), version)

    @property
    def may_concern_any_page(self) -> bool:
        """Whether `suspects` can miss some."""
        return bool(self._stricter or self._thresholds or self._has_model)

    def suspects(self) -> set[int]:
        ids = set(self._always_judged)
        if self._edits:
            ids |= proposed_ids(self._stricter or self._touched)
        ids |= mentioning_ids(hidden_pages(), {change.before.term.text for change in self._edits if change.before})
        ids |= mentioning_ids(Page.objects.all(), [*self._thresholds, *[Stage.PICTURES] * self._has_pictures])
        if self._has_model:
            ids |= mentioning_ids(hidden_pages(), [Stage.MEANING])
        if self._has_url_rules:
            ids |= hosted_ids(self._changes_host)
        for prefix in self._vouching:
            pages = Page.objects.filter(starting_with("url", prefix))
            if prefix in self._then.rules.vouched:  # to vouch hides nothing
                pages = pages.exclude(state=State.PUBLISHED, rating=Rating.EVERYONE)
            ids.update(pages.values_list("id", flat=True))
        return ids

    def outcomes(self, pages: Sequence[Page]) -> Iterator[MovedPage]:
        """Those that the change hides or reveals, for everyone or for children."""
        concerned = list(filter(self._concerns, pages))
        judge_all([page for page in concerned if is_stale(page, self._now.version) or page.ruling_until], self._now)
        pairs = []
        for page in concerned:
            if self._has_url_rules and not page.ruling and (blocked := self._then.url_finding(page.url)):
                if page.state == State.PUBLISHED:
                    page = copy(page)
                    page.state = State.BLOCKED
                    yield MovedPage(page, Shift.HIDDEN, blocked)
            else:
                pairs.append((page, copy(page)))
                vars(pairs[-1][1]).update(self._rulings.get(page.id, {}))
        judge_all([after for _before, after in pairs], self._then)
        for before, after in pairs:
            if (before.state == State.PUBLISHED) != (after.state == State.PUBLISHED):
                shift = Shift.HIDDEN if before.state == State.PUBLISHED else Shift.REVEALED
                shown, hidden = (before, after) if shift == Shift.HIDDEN else (after, before)
                yield MovedPage(after, shift, _deciding(hidden.causes, shown))
            elif after.state == State.PUBLISHED and before.rating != after.rating:
                shift = Shift.RESTRICTED if after.rating == Rating.MATURE else Shift.OPENED
                shown, hidden = (before, after) if shift == Shift.RESTRICTED else (after, before)
                yield MovedPage(after, shift, _deciding(hidden.rating_causes, shown))

    def _concerns(self, page: Page) -> bool:
        """A glance, which spares cutting most pages into words."""
        if self._has_model or self._has_url_rules or self._vouching or page.id in self._always_judged:
            return True
        if any(finding["category"] in self._thresholds for finding in page.findings):
            return True
        if self._has_pictures:
            stored = [finding for finding in page.stored_findings() if finding.stage == Stage.PICTURES]
            if list(self._now.rules.rescreen_pictures(stored)) != list(self._then.rules.rescreen_pictures(stored)):
                return True
        return bool(self._touched) and any(term_findings(page.content(), self._touched_matcher))

    def _new_thresholds(self, changes: Changes) -> dict[str, Thresholds]:
        """A category that is removed is left with the usual ones, for what the meaning stage files under it."""
        wanted = {
            side["name"]: Category(**row.after).thresholds() if row.after else Thresholds()
            for row in changes.rows
            if row.model is Category and (side := row.after or row.before)
        }
        return {name: new for name, new in wanted.items() if new != self._now.rules.thresholds.get(name, Thresholds())}

    def _amend_vouching(self, changes: Changes, rules: dict[str, Any]) -> set[str]:
        """Returns the prefixes that come or go."""
        rows = [row for row in changes.rows if row.model is VouchedSite]
        gone = {VouchedSite(**row.before).url_prefix() for row in rows if row.before}
        new = {VouchedSite(**row.after).url_prefix() for row in rows if row.after}
        rules["vouched"] = tuple(set(self._now.rules.vouched) - gone | new)
        return gone ^ new

    def _changes_host(self, host: str) -> bool:
        patterns = (side["pattern"] for row in self._url_rows for side in (row.before, row.after) if side)
        return any(pattern.partition("/")[0] == host for pattern in patterns) or any(
            edition.diff.changes_host(host) for edition in self._editions
        )

    def _amended(self, patterns: list[str], stored: list[RuleRow]) -> list[RuleRow]:
        edited = {row.pk for row in self._url_rows}
        replaced = {edition.stored.pk for edition in self._editions if edition.stored}
        rows = [row for row in stored if row.id not in edited and row.blocklist_id not in replaced]
        for row in self._url_rows:
            if new := row.after:
                rows.append(
                    RuleRow(
                        row.pk,
                        new["pattern"],
                        new["scope"],
                        new["allow"],
                        None,
                        self._categories.get(new["category_id"]),
                    )
                )
        for edition in self._editions:
            listed = edition.diff.new_rules(patterns)
            rows += [RuleRow(0, text, scope, bool(allow), 0, edition.category) for text, scope, allow in listed]
        return rows


def _deciding(causes: list[dict[str, Any]], shown: Page) -> Finding | None:
    """Of the causes on the side where a page is hidden, preferably one that the other side does not even find."""
    causes = [cause for cause in causes if cause not in shown.findings] or causes
    return Finding.from_json(causes[0]) if causes else None


def _may_hide(change: Change) -> bool:
    """Removing or disabling a term cannot, and nor can adding an exception."""
    before, after = change.before, change.after
    if not (after and after.enabled):
        return False
    if not (before and before.enabled):
        return True
    only_excepts = replace(before.term, exceptions=after.term.exceptions) == after.term
    return not (only_excepts and set(before.term.exceptions) <= set(after.term.exceptions))
