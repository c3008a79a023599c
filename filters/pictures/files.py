from pathlib import Path

from filters.pictures import MAX_BYTES


def read_picture(path: Path) -> bytes:
    """Reads one byte past the limit at most, which is enough for the decoder to refuse it."""
    if not path.is_file():
        raise FileNotFoundError("there is no such file")
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)
