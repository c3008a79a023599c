from dataclasses import dataclass
from datetime import datetime

from filters.content import Picture


@dataclass(frozen=True, slots=True)
class Draft:
    """A page as it arrives, before anything is known about it."""

    url: str
    title: str
    text: str
    aside: str = ""
    ruby: tuple[tuple[int, int, str], ...] = ()
    pictures: tuple[Picture, ...] = ()
    site_name: str = ""
    written_at: datetime | None = None
    excerpts_only: bool = False
    listed: bool = True
