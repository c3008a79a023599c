"""Automatic entries: a page blocked for its content is not fetched again for a while."""

from collections.abc import Iterable, Mapping
from datetime import timedelta

from django.utils import timezone

from backend.policy.models import AutomaticBlock
from backend.policy.url_lookup import url_finding
from filters.urls.canonical import canonicalise
from filters.urls.patterns import MAX_PATTERN_LENGTH, exact_pattern

LIFETIME = timedelta(days=30)


def block_automatically(categories: Mapping[str, str]) -> None:
    """Enter each URL under its category, or renew its entry."""
    expires_at = timezone.now() + LIFETIME
    by_pattern = {_pattern(url): category for url, category in categories.items()}
    AutomaticBlock.objects.bulk_create(
        [AutomaticBlock(pattern=key, category=name, expires_at=expires_at) for key, name in by_pattern.items() if key],
        update_conflicts=True,
        unique_fields=["pattern"],
        update_fields=["category", "expires_at"],
    )


def lift_automatic_blocks(urls: Iterable[str]) -> None:
    if patterns := {_pattern(url) for url in urls}:
        AutomaticBlock.objects.filter(pattern__in=patterns).delete()


def automatic_block(url: str) -> AutomaticBlock | None:
    return AutomaticBlock.objects.filter(pattern=_pattern(url), expires_at__gt=timezone.now()).first()


def may_fetch(url: str) -> bool:
    """Ask before every download and every redirect. What cannot be checked against the rules may not be fetched."""
    return bool(_pattern(url)) and url_finding(url) is None and automatic_block(url) is None


def _pattern(url: str) -> str:
    try:
        return exact_pattern(canonicalise(url))[:MAX_PATTERN_LENGTH]
    except ValueError:
        return ""
