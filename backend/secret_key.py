"""A secret key that is generated once per data folder."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path


def stored_secret_key(path: Path) -> str:
    if not path.exists():
        # Linking a finished file is atomic, so processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            with contextlib.suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
