"""Installs and upgrades the lexicon that ships with the product."""

import math
from dataclasses import asdict

from django.db import transaction

from backend.policy.lexicon import apply_plan, stored_entries
from backend.policy.models import Category, StarterTerm
from filters.weighing import DEFAULT_THRESHOLDS
from lexicons.sensitive.changes import Change, Entry, Plan
from lexicons.sensitive.starter import starter_terms


@transaction.atomic
def install_starter_rules() -> None:
    """Add, update and withdraw starter terms, leaving alone every one that an admin has edited or deleted."""
    offered = {entry.key: entry for entry in (Entry(row.plain()) for row in StarterTerm.objects.all())}
    shipped = {entry.key: entry for entry in map(Entry, starter_terms())}
    if shipped == offered:
        return
    _add_categories(set(DEFAULT_THRESHOLDS) - {category for _, category in offered})
    stored = stored_entries()
    changes = [
        Change(offered.get(key), shipped.get(key))
        for key in shipped | offered
        if stored.get(key) == offered.get(key) != shipped.get(key)
    ]
    apply_plan(Plan(tuple(changes)))
    StarterTerm.objects.all().delete()
    StarterTerm.objects.bulk_create(StarterTerm(**asdict(entry.term)) for entry in shipped.values())


def _add_categories(names: set[str]) -> None:
    for name in sorted(names):
        thresholds = DEFAULT_THRESHOLDS[name]
        review_at, block_at = (None if math.isinf(score) else score for score in (thresholds.review, thresholds.block))
        Category.objects.get_or_create(name=name, defaults={"review_at": review_at, "block_at": block_at})
