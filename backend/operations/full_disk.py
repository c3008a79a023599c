"""A full disk, in the several ways that it shows."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_SIGNS = (
    "database or disk is full",  # SQLite
    "No space left on device",  # the C library's words, which PostgreSQL and Tantivy pass on
    "Disk quota exceeded",
)
ADVICE = "The disk is full. Nothing that was saved is lost: free some space, then repeat what failed."


def is_full_disk(error: BaseException | None) -> bool:
    """Also when it is the cause of another error."""
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        code = getattr(error, "errno", None) or getattr(error, "sqlite_errorname", None)
        if code in (errno.ENOSPC, errno.EDQUOT, "SQLITE_IOERR_SHMSIZE") or any(sign in str(error) for sign in _SIGNS):
            return True
        error = error.__cause__ or error.__context__
    return False


@contextmanager
def explaining_full_disk() -> Iterator[None]:
    """For a command: the cause in one line, instead of a traceback."""
    try:
        yield
    except Exception as error:
        if is_full_disk(error):
            sys.exit(ADVICE)
        raise
