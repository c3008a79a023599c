"""What a page points to, and what it asks of crawlers."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from urllib.parse import urljoin

from analysis.html.lines import squeeze
from analysis.html.tree import Element

MAX_ANCHOR = 80
_UNENDORSED = frozenset({"nofollow", "sponsored", "ugc"})
_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/rdf+xml")
_REFRESH = re.compile(r"""\s*\d\d?\s*[;,]\s*url\s*=\s*["']?([^"']+)""", re.IGNORECASE)
_SMALLEST_PICTURE = 100  # pixels a side; below it lie icons, spacers and counters
_ANCHOR_NODES = 50


class References:
    """Addresses come out absolute, but otherwise as the page wrote them."""

    def __init__(self, root: Element, url: str) -> None:
        self._root, self._base = root, url
        self._base = next(self._absolute(root.xpath("//base/@href")), url)

    def links(self) -> Iterator[tuple[str, str]]:
        """Each address that may be followed, with its anchor text."""
        resolved: dict[str, list[str]] = {}
        for element in self._root.iter("a", "area", "frame", "iframe", "meta"):
            target = _target(element).partition("#")[0]
            if target and _UNENDORSED.isdisjoint(_relations(element)):
                if target not in resolved:
                    resolved[target] = list(self._absolute([target]))
                yield from ((url, _anchor_text(element)) for url in resolved[target])

    def canonical(self) -> str:
        stated = [link.get("href", "") for link in self._root.iter("link") if "canonical" in _relations(link)]
        return next(self._absolute(stated), "")

    def feeds(self) -> Iterator[str]:
        return self._absolute(
            [link.get("href", "") for link in self._root.iter("link") if link.get("type") in _FEED_TYPES]
        )

    def pictures(self) -> Iterator[str]:
        """Those said to be large come first, then those of unknown size."""
        sized = [(_shorter_side(image), _source(image)) for image in self._root.iter("img", "video")]
        large = [source for side, source in sized if side is not None and side >= _SMALLEST_PICTURE]
        return self._absolute(list(dict.fromkeys(large + [source for side, source in sized if side is None])))

    def directives(self, agent: str) -> list[str]:
        """The contents of the robots meta tags that address everyone, or `agent`."""
        names = ("robots", agent.lower())
        return [meta.get("content", "") for meta in self._root.iter("meta") if meta.get("name", "").lower() in names]

    def _absolute(self, targets: list[str]) -> Iterator[str]:
        for target in filter(None, map(str.strip, targets)):
            with suppress(ValueError):  # such as http://[unclosed
                yield urljoin(self._base, target)


def _relations(element: Element) -> list[str]:
    return element.get("rel", "").lower().replace(",", " ").split()


def _target(element: Element) -> str:
    if element.tag != "meta":
        return element.get("href") or element.get("src") or ""
    refresh = element.get("http-equiv", "").lower() == "refresh" and _REFRESH.match(element.get("content", ""))
    return refresh[1] if refresh else ""


def _anchor_text(link: Element) -> str:
    pieces = []
    for element in islice(link.iter(), _ANCHOR_NODES):
        if element.tag not in ("rt", "rp", "script"):
            pieces.append(element.text or element.get("alt", ""))
        if element is not link:
            pieces.append(element.tail or "")
    return squeeze("".join(pieces)[: MAX_ANCHOR * 10])[:MAX_ANCHOR]


def _source(image: Element) -> str:
    """Pages that load pictures lazily keep a placeholder in `src`."""
    if image.tag == "video":
        return image.get("poster", "")
    lazy = image.get("data-src") or image.get("data-lazy-src") or image.get("data-original")
    return lazy or image.get("src") or image.get("srcset", "").strip().partition(" ")[0].rstrip(",")


def _shorter_side(image: Element) -> int | None:
    sides = (image.get(name, "").removesuffix("px") for name in ("width", "height"))
    return min((int(side) for side in sides if side.isdecimal() and len(side) < 6), default=None)
