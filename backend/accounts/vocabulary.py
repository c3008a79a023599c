from django.contrib.auth.models import User

from backend.accounts.models import KeptWord, WordStatus
from lexicons.jlpt.coverage import Vocabulary


def vocabulary_of(user: User | None, level: int) -> Vocabulary:
    """The JLPT lists up to their level, plus what they marked as known, less what they saved to learn."""
    marks = KeptWord.objects.filter(user=user).values_list("lemma", "status") if user else ()
    return Vocabulary(level, {lemma: status == WordStatus.KNOWN for lemma, status in marks})
