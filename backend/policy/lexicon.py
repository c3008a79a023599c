"""The stored lexicon as plain entries, and planned changes applied to it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from analysis.batches import batched
from backend.policy.models import Category, Term, TermException
from backend.policy.models.version import raise_version
from lexicons.sensitive import terms
from lexicons.sensitive.changes import Change, Entry, Key, Plan

_EDITABLE = ["weight", "action", "language", "enabled", "reason"]
_BATCH = 500


class StalePlan(ValueError):
    """Someone has edited these terms since the plan was made."""

    def __init__(self, texts: Sequence[str]) -> None:
        super().__init__(f"these terms have been edited meanwhile: {', '.join(texts[:10])}")
        self.texts = texts


def stored_entries(chosen: QuerySet[Term] | None = None) -> dict[Key, Entry]:
    """The chosen terms, or all of them, in two queries."""
    chosen = Term.objects.order_by("pk") if chosen is None else chosen
    phrases = defaultdict(list)
    for term_id, phrase in TermException.objects.filter(term__in=chosen).values_list("term_id", "phrase"):
        phrases[term_id].append(phrase)
    rows = chosen.values_list("pk", "text", "category__name", "weight", "action", "language", "enabled", "reason")
    return {
        (text, category): Entry(terms.Term(text, category, weight, action, language, tuple(phrases[pk])), on, reason)
        for pk, text, category, weight, action, language, on, reason in rows
    }


@transaction.atomic
def apply_plan(plan: Plan, author: Any = None) -> None:
    """Make every change, or raise `StalePlan` and make none. Categories are created as needed."""
    if not plan.changes:
        return
    raise_version(text_rules=True)  # first, because its row lock makes other editors wait until we are done
    stored = stored_entries()
    if stale := [change.entry.term.text for change in plan.changes if stored.get(change.entry.key) != change.before]:
        raise StalePlan(stale)
    for changes in batched(plan.changes, _BATCH):
        _write(changes, author)


def _write(changes: Sequence[Change], author: Any) -> None:
    names = {change.entry.term.category for change in changes}
    categories = {name: Category.objects.get_or_create(name=name)[0] for name in sorted(names)}
    kept = [change.after for change in changes if change.after]
    rows = Term.objects.bulk_create(
        [_row(entry, categories[entry.term.category], author) for entry in kept],
        update_conflicts=True,
        unique_fields=["text", "category"],
        update_fields=_EDITABLE,
    )
    TermException.objects.filter(term__in=rows).delete()
    TermException.objects.bulk_create(
        TermException(term=row, phrase=phrase)
        for row, entry in zip(rows, kept, strict=True)
        for phrase in entry.term.exceptions
    )
    for name, category in categories.items():
        gone = [change.entry.term.text for change in changes if not change.after and change.entry.term.category == name]
        if gone:
            Term.objects.filter(category=category, text__in=gone).delete()


def _row(entry: Entry, category: Category, author: Any) -> Term:
    fields = entry.to_json()
    return Term(text=entry.term.text, category=category, author=author, **{name: fields[name] for name in _EDITABLE})
