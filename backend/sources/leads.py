"""Where a download leads. Kept with each resource, because an unchanged page is not sent again."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from analysis.html.references import References
from backend.sources.addresses import clean_url, origin_of, site_of

MAX_LINKS = 5000
MAX_FEEDS = 5
_NOT_A_PAGE = re.compile(
    r"[^?]*\.(7z|aac|apk|avi|avif|bmp|bz2|css|csv|deb|dmg|docx?|epub|exe|flac|flv|gif|gz|ico|iso|jpe?g|js|json|lzh|m4a"
    r"|midi?|mov|mp[34g]|od[pst]|ogg|pdf|png|pptx?|rar|svg|swf|tar|tgz|tiff?|ttf|txt|wav|web[mp]|wmv|woff2?|xlsx?|xz|zip)",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Leads:
    links: list[str] = field(default_factory=list)
    anchors: list[str] = field(default_factory=list)
    """The text of each link. Not a dictionary, whose order PostgreSQL would not keep."""
    entries: list[str] = field(default_factory=list)
    """The pages that a sitemap or feed lists."""
    sitemaps: list[str] = field(default_factory=list)
    """The sitemaps that a sitemap index lists."""
    feeds: list[str] = field(default_factory=list)
    canonical: str = ""
    likeness: str = ""

    @property
    def of_a_page(self) -> bool:
        return bool(self.likeness)


def cleaned(urls: Iterable[str]) -> Iterator[str]:
    for url in urls:
        try:
            yield clean_url(url)
        except ValueError:
            continue


def may_be_page(url: str) -> bool:
    return not _NOT_A_PAGE.fullmatch(url)


def leads_of_page(references: References, page_url: str) -> Leads:
    links: dict[str, str] = {}
    site, origin = site_of(page_url), origin_of(page_url)
    for target, anchor in references.links():
        for url in filter(may_be_page, cleaned([target])):
            # A site's old links still say http:// or www. when the site itself no longer does.
            spelled = origin + url.removeprefix(origin_of(url)) if site_of(url) == site else url
            if spelled != page_url:
                links[spelled] = links.get(spelled) or anchor
        if len(links) >= MAX_LINKS:
            break
    return Leads(links=list(links), anchors=list(links.values()), feeds=list(cleaned(references.feeds()))[:MAX_FEEDS])
