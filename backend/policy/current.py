"""The rules in force, built once per process for each version."""

import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

from backend.driver import select
from backend.policy.lexicon import stored_terms
from backend.policy.models import Category, MeaningModel, QueryPhrase, VouchedSite
from backend.policy.pictures import stored_picture_stage
from backend.policy.url_lookup import url_finding, url_findings
from filters import chain
from filters.content import Content
from filters.findings import Finding, Judgement, Stage
from filters.fragments import with_doubtful_words
from filters.notices import QueryScreen
from lexicons.sensitive.matcher import Matcher

_building = threading.Lock()
"""After an edit, every request in flight would otherwise build the same matcher for itself."""
_pinned: ContextVar[list["VersionRow"] | None] = ContextVar("policy_version", default=None)


@dataclass(frozen=True)
class Policy:
    version: int
    """Read before the rules, so the rules are at least this new."""
    rules: chain.Rules
    text_version: int
    """Every version from this one on has the same rules about text."""

    def for_pages(self, urls: Iterable[str]) -> "Policy":
        """The same rules for these pages and no others, with all of their addresses looked up now."""
        return replace(self, rules=replace(self.rules, url_finding=url_findings(urls).__getitem__))

    def inheriting(self, findings: Mapping[str, Sequence[Finding]]) -> "Policy":
        """The same rules, knowing what counts against these URLs because of other pages."""
        return replace(self, rules=replace(self.rules, inherited=findings)) if findings else self

    def screen(self, content: Content) -> Judgement:
        return self.rescreen(content, ())

    def rescreen(self, content: Content, findings: Iterable[Finding], grounds: str = "") -> Judgement:
        return with_doubtful_words(chain.rescreen(content, findings, self.rules, grounds), content.text, self.rules)

    def would_repeat(self, grounds: str, content: Content, findings: Iterable[Finding], judged_in: int) -> bool:
        settled = (Stage.LEXICON,) if judged_in >= self.text_version else ()
        return chain.would_repeat(grounds, content, findings, self.rules, settled)

    def url_finding(self, url: str) -> Finding | None:
        return self.rules.url_finding(url)


class VersionRow(NamedTuple):
    number: int
    stamp: str
    text_number: int
    text_stamp: str

    def policy(self) -> Policy:
        with _building:
            return _policy(*self)


def policy_version() -> int:
    return version_row().number


def current_policy() -> Policy:
    return version_row().policy()


def current_query_screen() -> QueryScreen:
    text_stamp = version_row().text_stamp
    with _building:
        return _query_screen(text_stamp)


@contextmanager
def one_policy_version() -> Iterator[None]:
    """For a request that edits no rules. It is judged by those in force when it first asks, and so asks only once."""
    outside = _pinned.set([])
    try:
        yield
    finally:
        _pinned.reset(outside)


def version_row() -> VersionRow:
    if (pinned := _pinned.get()) is None:
        return _stored_version()
    if not pinned:
        pinned.append(_stored_version())
    return pinned[0]


def _stored_version() -> VersionRow:
    rows = select("SELECT number, stamp, text_number, text_stamp FROM policy_policyversion")
    return VersionRow._make(rows[0] if rows else (0, "", 0, ""))


@lru_cache(maxsize=1)
def _policy(number: int, stamp: str, text_number: int, text_stamp: str) -> Policy:
    pictures = cache(stored_picture_stage)  # read when a picture is first met: most searches meet none
    rules = replace(
        _text_rules(text_stamp),
        url_finding=url_finding,
        vouched=tuple(site.url_prefix() for site in VouchedSite.objects.all()),
        screen_pictures=lambda fetched: pictures().screen(fetched),
        rescreen_pictures=lambda stored: pictures().rescreen(stored),
    )
    return Policy(number, rules, text_number)


@lru_cache(maxsize=1)
def _text_rules(text_stamp: str) -> chain.Rules:
    """The costly part, which an edit of URL rules or pictures leaves standing."""
    meaning_model = MeaningModel.objects.order_by("pk").values_list("data", flat=True).last()
    return chain.Rules(
        matcher=Matcher(entry.term for entry in stored_terms().values() if entry.enabled),
        thresholds={category.name: category.thresholds() for category in Category.objects.all()},
        meaning_model=bytes(meaning_model) if meaning_model else None,
    )


@lru_cache(maxsize=1)
def _query_screen(text_stamp: str) -> QueryScreen:
    phrases = QueryPhrase.objects.filter(enabled=True)
    return QueryScreen(
        [phrase.plain() for phrase in phrases], (each.term for each in stored_terms().values() if each.enabled)
    )
