"""A page's title, site name and date."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import datetime, timedelta, timezone

from analysis.html.lines import Line, squeeze
from analysis.html.tree import Element

JAPAN = timezone(timedelta(hours=9))
MAX_TITLE = 300

_SEPARATOR = re.compile(r"\s*[|｜]\s*|\s+(?:[-–—―/:»«]|::)\s+")
_DATE_NAMES = "article:published_time datepublished pubdate date dc.date dcterms.issued dcterms.created".split()
_JSON_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]{8,40})"')
_DATE = re.compile(r"(?:(\d{4})|(令和|平成)(\d\d?|元))\s?[年/.-]\s?(\d\d?)\s?[月/.-]\s?(\d\d?)(?!\d)")
_YEAR_BEFORE = {"令和": 2018, "平成": 1988}
_DATELINE_LENGTH = 40


def meta_tags(root: Element) -> dict[str, str]:
    tags: dict[str, str] = {}
    for meta in root.iter("meta"):
        name = meta.get("property") or meta.get("name") or meta.get("itemprop") or ""
        tags.setdefault(name.lower(), squeeze(meta.get("content", "")))
    return tags


def window_title(root: Element) -> str:
    return next((squeeze(title.text or "") for title in root.xpath("//title[not(ancestor::svg)]")), "")


def title_and_site(root: Element, meta: dict[str, str], lines: list[Line]) -> tuple[str, str]:
    """The headline is what the page's window and one of its headings agree on; the rest names the site."""
    window = window_title(root)[:MAX_TITLE]
    stated = meta.get("og:title", "")[:MAX_TITLE]
    site = meta.get("og:site_name", "")[:MAX_TITLE]
    if not stated or stated == site:
        stated = window
    parts = [part for part in _SEPARATOR.split(stated) if part and part != site]
    headings = [line for line in lines if line.heading and len(line.text) <= MAX_TITLE and line.text != site]
    agreed = [line.text for line in headings if _is_most_of(line.text, stated, parts)]
    title = min(agreed, key=lambda text: (_plain(stated).find(_plain(text)), -len(text)), default="")
    title = title or _leading(stated, parts, site) or next((line.text for line in headings), "")
    others = [part for part in _SEPARATOR.split(window) if _plain(part) not in _plain(title)]
    return title, site or (others[-1] if others and _SEPARATOR.search(window) else "")


def _is_most_of(heading: str, stated: str, parts: list[str]) -> bool:
    """True too when it is one whole part of the title, except the last, which is usually the site's name."""
    if _plain(heading) not in _plain(stated):
        return False
    if len(parts) > 1 and _plain(heading) == _plain(parts[-1]):
        return len(heading) > 2 * len(parts[0])
    return _plain(heading) in map(_plain, parts) or len(heading) * 2 > len(stated)


def _leading(stated: str, parts: list[str], site: str) -> str:
    if len(parts) > 1 and not (site and site in stated):
        parts = parts[:-1]
    return max(parts, key=len, default=stated)


def _plain(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split())


def written_at(root: Element, meta: dict[str, str], near_headline: list[Line]) -> datetime | None:
    return next(filter(None, map(_parse_date, _date_statements(root, meta, near_headline))), None)


def _date_statements(root: Element, meta: dict[str, str], near_headline: list[Line]) -> Iterator[str]:
    yield from (meta[name] for name in _DATE_NAMES if name in meta)
    for script in root.iterfind(".//script[@type='application/ld+json']"):
        yield from _JSON_DATE.findall(script.text or "")
    yield from root.xpath("//time[@pubdate or @itemprop='datePublished']/@datetime")
    yield from (line.text for line in near_headline if len(line.text) < _DATELINE_LENGTH and "。" not in line.text)
    yield from root.xpath("(//time/@datetime)[1]")


def _parse_date(text: str) -> datetime | None:
    try:
        moment: datetime | None = datetime.fromisoformat(text)
    except ValueError:
        moment = _written_date(unicodedata.normalize("NFKC", text))
    if moment is None or not 1900 <= moment.year <= 2200:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=JAPAN)


def _written_date(text: str) -> datetime | None:
    if not (found := _DATE.search(text)):
        return None
    western, era, in_era, month, day = found.groups()
    year = int(western) if western else _YEAR_BEFORE[era] + int(in_era.replace("元", "1"))
    try:
        return datetime(year, int(month), int(day), tzinfo=JAPAN)
    except ValueError:
        return None
