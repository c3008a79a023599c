"""Changes to an assignment that call for checking its essays again."""

from django.db import transaction
from django.db.models import F

from backend.essays.models import Assignment, Essay, Status


def request_comparison(assignment_id: int) -> None:
    Assignment.objects.filter(pk=assignment_id).update(revision=F("revision") + 1)


@transaction.atomic
def check_again(assignment: Assignment) -> None:
    """After the prompt has changed, or to look in pages that were crawled since."""
    request_comparison(assignment.pk)
    assignment.essays.filter(status=Status.DONE).update(awaits_search=True)


def note_deleted_essay(instance: Essay, **kwargs: object) -> None:
    request_comparison(instance.assignment_id)
