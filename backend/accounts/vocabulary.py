from django.contrib.auth.models import User

from backend.accounts.models import WordStatus
from backend.driver import select
from lexicons.jlpt.coverage import Vocabulary


def vocabulary_of(user: User | None, level: int) -> Vocabulary:
    """The JLPT lists up to their level, plus what they marked as known, less what they saved to learn."""
    marks = select("SELECT lemma, status FROM accounts_keptword WHERE user_id = %s", [user.pk]) if user else ()
    return Vocabulary(level, {lemma: status == WordStatus.KNOWN for lemma, status in marks})
