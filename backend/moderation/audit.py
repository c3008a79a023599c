"""Writing the audit log. Call it in the transaction of the change, so that neither exists without the other."""

from collections.abc import Iterable
from itertools import islice

from django.contrib.auth.models import User

from backend.moderation.changes import NO_CHANGES, Changes
from backend.moderation.models import Action, Area, Event
from backend.moderation.models.events import MAX_SUBJECT_LENGTH
from lexicons.sensitive.changes import Plan

_NAMED = 3


def record(
    user: User | None,
    area: Area,
    action: str,
    subject: object,
    reason: str = "",
    changes: Changes = NO_CHANGES,
    *,
    undoable: bool = False,
    undoes: Event | None = None,
) -> Event:
    return Event.objects.create(
        user=user,
        username=user.username if user else "",
        area=area,
        action=action,
        subject=str(subject)[:MAX_SUBJECT_LENGTH],
        reason=reason,
        changes=changes.to_json(),
        undoable=undoable,
        undoes=undoes,
    )


def record_command(subject: str, plan: Plan | None = None, **signal: object) -> None:
    record(None, Area.RULES, Action.IMPORT, subject, changes=Changes(plan or Plan(())), undoable=plan is not None)


def listing(names: Iterable[object]) -> str:
    """A subject for many things, in no language: `a, b, c (+7)`."""
    remaining = iter(dict.fromkeys(map(str, names)))
    named = ", ".join(name[:80] for name in islice(remaining, _NAMED))
    rest = sum(1 for _ in remaining)
    return f"{named} (+{rest:,})" if rest else named
