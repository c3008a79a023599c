"""A digest of what a page's judgement rests on: its URL and picture findings, the terms it may hold, the thresholds.

Any edit makes every page stale, but few edits concern any one page. While its grounds are the same, so is its verdict.
"""

import hashlib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from analysis.terms import ANALYSER_VERSION
from filters.findings import Finding, Stage
from filters.weighing import Thresholds
from lexicons.sensitive.terms import Term

_SOURCES = sorted(
    path
    for package in ("analysis", "lexicons", "filters")
    for path in (Path(__file__).parents[1] / package).rglob("*.py")
)
_CODE_DIGEST = hashlib.blake2b(b"".join(map(Path.read_bytes, _SOURCES))).digest()
"""After an upgrade no verdict stands on the old code's word, and nobody has to remember to raise a number."""


def digest_grounds(findings: Iterable[Finding], suspects: Iterable[Term], thresholds_digest: bytes) -> str:
    """Meaning's findings are left out because no rule changes them, and the lexicon's follow from the `suspects`."""
    ruled = [_digest(finding) for finding in findings if finding.stage in (Stage.URL, Stage.PICTURES)]
    parts = [thresholds_digest, *ruled, *sorted(map(_term_digest, suspects))]
    return hashlib.blake2b(b"".join(parts), digest_size=16).hexdigest()


def digest_thresholds(thresholds: Mapping[str, Thresholds]) -> bytes:
    """A new category with the usual thresholds changes nothing."""
    unusual = sorted((name, each.review, each.block) for name, each in thresholds.items() if each != Thresholds())
    return _digest((_CODE_DIGEST, ANALYSER_VERSION, unusual))


@lru_cache(maxsize=20_000)
def _term_digest(term: Term) -> bytes:
    return _digest(term)


def _digest(value: object) -> bytes:
    return hashlib.blake2b(ascii(value).encode(), digest_size=16).digest()
