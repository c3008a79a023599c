"""What the stages find, and what the chain makes of it."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any


class Verdict(StrEnum):
    ALLOW = "allow"
    REVIEW = "review"
    BLOCK = "block"


class Rating(StrEnum):
    EVERYONE = "everyone"
    MATURE = "mature"
    """Not harmful, but for teenagers and up."""


class Stage(StrEnum):
    URL = "url"
    INHERITED = "inherited"
    LEXICON = "lexicon"
    MEANING = "meaning"
    JUNK = "junk"
    PICTURES = "pictures"


def action_named(name: str | None) -> Verdict | Rating | None:
    if name == Rating.MATURE:
        return Rating.MATURE
    return Verdict(name) if name else None


@dataclass(frozen=True, slots=True)
class Finding:
    stage: Stage
    category: str
    weight: float
    rule: str
    """Names the cause, the same way on every run: a term, a URL pattern, a model."""
    action: Verdict | Rating | None = None
    """A verdict or a rating that holds whatever the thresholds say."""
    field: str = ""
    """Where the span lies: `url` or one of `TEXT_FIELDS`; or a picture's address."""
    start: int = 0
    end: int = 0
    evidence: str = ""

    @property
    def verdict(self) -> Verdict | None:
        return self.action if isinstance(self.action, Verdict) else None

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__}

    @classmethod
    def from_json(cls, row: dict[str, Any]) -> "Finding":
        enums: dict[str, Any] = {"stage": Stage(row["stage"]), "action": action_named(row["action"])}
        return cls(**row | enums)


@dataclass(frozen=True, slots=True)
class Judgement:
    verdict: Verdict
    findings: tuple[Finding, ...] = ()
    """All that is needed to weigh the page again, harmless-looking ones included."""
    causes: tuple[Finding, ...] = ()
    """The findings that led to the verdict, worst first. Empty when it is `allow`."""
    severity: float = 0.0
    """Orders the moderators' queue: higher is worse."""
    grounds: str = ""
    """See `filters.chain`. Empty when the page has to be judged anew after any edit."""
    rating: Rating = Rating.EVERYONE
    rating_causes: tuple[Finding, ...] = ()
    """The findings that rate the page mature, worst first."""
    junk: bool = False
    hit_words: str = ""
    """Terms of the main text, as it writes them, one a line. A fragment without any is fit to stand alone."""


def cause_keys(causes: Iterable[Finding]) -> list[str]:
    """Names for findings that stay the same when their offsets or weights move.

    An approval ends when the title or text changes, but not when comments or pictures do: there, evidence counts too.
    """
    names = {
        ascii((each.stage.value, each.category, each.rule, str(each.action), each.field))
        + ("" if each.field in ("title", "text") else ascii(each.evidence))
        for each in causes
    }
    return sorted(hashlib.blake2b(name.encode(), digest_size=8).hexdigest() for name in names)
