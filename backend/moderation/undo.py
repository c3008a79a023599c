"""Taking an event back, whole or not at all."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from backend.moderation.audit import record
from backend.moderation.changes import Changes
from backend.moderation.conflicts import Conflict
from backend.moderation.decisions import take_back
from backend.moderation.models import Action, Area, Event
from backend.moderation.sightings import catch_up


def undo(user: User, event: Event, reason: str = "") -> Event:
    """Raises `Conflict` if anything that the event changed has changed again."""
    with transaction.atomic():
        still_undoable = Event.objects.filter(id=event.id, undoable=True).update(undoable=False)
        if not still_undoable:
            raise Conflict(_("This cannot be undone, or has been already."))
        decisions = list(event.decisions.all())
        for decision in decisions:
            take_back(decision)
        changes = Changes.from_json(event.changes).inverse()
        changes.apply(user)
        undoing = record(user, Area(event.area), Action.UNDO, event.subject, reason, changes, undoes=event)
    catch_up([decision.page_id for decision in decisions])
    return undoing
