"""What an account's export holds about essays."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import F

from backend.essays.models import Assignment, Essay


def essay_data(user: User) -> dict[str, list[Any]]:
    """Only what the user wrote: a teacher's export holds no student's essay."""
    essays = Essay.objects.filter(student=user).order_by("id")
    essays_written = essays.values("signed", "filename", "uploaded_at", "status", "text", title=F("assignment__title"))
    assignments = Assignment.objects.filter(teacher=user).order_by("id").values("title", "prompt", "code", "created_at")
    return {
        "essays": [{**row, "uploaded_at": row["uploaded_at"].isoformat()} for row in essays_written],
        "assignments": [{**row, "created_at": row["created_at"].isoformat()} for row in assignments],
    }
