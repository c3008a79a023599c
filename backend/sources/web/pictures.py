"""A page's pictures, for the filters to look at. One that cannot be had is recorded, and costs the page nothing."""

import asyncio
import base64
import hashlib
from collections import OrderedDict
from collections.abc import Iterable
from weakref import WeakValueDictionary

from backend.corpus.models import MAX_URL_LENGTH
from backend.sources.addresses import clean_url
from backend.sources.web.messages import Get, Wanted
from backend.sources.web.redirects import follow
from backend.sources.web.refusals import FetchRefused
from filters.content import Picture

MAX_PICTURES = 20
MAX_BYTES_A_PAGE = 16 * 2**20
PICTURE = Wanted("image/webp,image/png,image/jpeg,image/*;q=0.8", {"": 5 * 2**20})

_REMEMBERED = 1000
_REMEMBERED_BYTES = 32 * 2**20
_SMALLEST_INLINE = 1000  # characters; shorter ones hold a place for a picture to come


def worth_fetching(sources: Iterable[str]) -> tuple[str, ...]:
    def is_photograph(source: str) -> bool:
        if source.startswith("data:"):
            return len(source) >= _SMALLEST_INLINE and not source.startswith("data:image/svg")
        return len(source) <= MAX_URL_LENGTH and not source.partition("?")[0].lower().endswith((".svg", ".ico"))

    return tuple(filter(is_photograph, sources))[:MAX_PICTURES]


class PictureFetcher:
    """Remembers the latest pictures, since a site's pages share their logos and banners."""

    def __init__(self, get: Get) -> None:
        self._get = get
        self._recent: OrderedDict[str, Picture] = OrderedDict()
        self._recent_bytes = 0
        self._downloading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def fetch_all(self, sources: Iterable[str]) -> tuple[Picture, ...]:
        pictures, size = [], 0
        for source in sources:
            if source.startswith("data:"):
                picture = _inline(source)
            elif size >= MAX_BYTES_A_PAGE:
                picture = Picture(source, error="the page's other pictures are too large together")
            else:
                async with self._downloading.setdefault(source, asyncio.Lock()):
                    picture = self._recent.get(source) or await self._download(source)
                    self._remember(source, picture)
            pictures.append(picture)
            size += len(picture.data)
        return tuple(pictures)

    async def _download(self, source: str) -> Picture:
        try:
            reply = await follow(self._get, clean_url(source), PICTURE)
        except (FetchRefused, ValueError) as error:
            return Picture(source, error=str(error))
        return Picture(source, reply.body) if reply.body else Picture(source, error=f"it answered {reply.status}")

    def _remember(self, source: str, picture: Picture) -> None:
        if source not in self._recent:
            self._recent[source] = picture
            self._recent_bytes += len(picture.data)
        self._recent.move_to_end(source)
        while len(self._recent) > _REMEMBERED or self._recent_bytes > _REMEMBERED_BYTES:
            self._recent_bytes -= len(self._recent.popitem(last=False)[1].data)


def _inline(source: str) -> Picture:
    name = f"data:{hashlib.sha256(source.encode()).hexdigest()[:16]}"
    try:
        return Picture(name, base64.b64decode(source.partition(",")[2]))
    except ValueError:
        return Picture(name, error="it is not valid base64")
