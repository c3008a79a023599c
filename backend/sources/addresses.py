"""One spelling for each web address, so that a page is fetched and stored once."""

import re
import string
from functools import lru_cache
from urllib.parse import SplitResult, quote, urlsplit, urlunsplit

import idna

from backend.corpus.models import MAX_URL_LENGTH

_DEFAULT_PORTS = {"http": 80, "https": 443}
_TRACKING = re.compile(
    r"(utm_\w+|[dgy]clid|fbclid|msclkid|twclid|ttclid|[gw]braid|srsltid|igshid|mc_[ce]id|_ga|_gl|_hs(enc|mi)"
    r"|mkt_tok|n_cid|iref|ref_src|cx_(part|position)|phpsessid|jsessionid)(=.*)?",
    re.IGNORECASE,
)
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/]*", re.IGNORECASE)
_UNRESERVED = frozenset(string.ascii_letters + string.digits + "-._~")
_HOST = re.compile(r"[a-z0-9_.-]{1,253}|\[[0-9a-f:.]+\]")


@lru_cache(maxsize=10_000)  # a site's pages share most of their links
def clean_url(url: str) -> str:
    """Raises `ValueError`, naming the cause, for anything but an http(s) address."""
    parts = urlsplit(url.strip())
    if parts.scheme not in _DEFAULT_PORTS or not parts.hostname:
        raise ValueError("it is not an http:// or https:// address")
    if parts.username is not None:
        raise ValueError("it holds a user name")
    path = _without_dots(_escaped(_SESSION_IN_PATH.sub("", parts.path)))
    query = "&".join(pair for pair in _escaped(parts.query).split("&") if pair and not _TRACKING.fullmatch(pair))
    cleaned = urlunsplit((parts.scheme, _authority(parts), path, query, ""))
    if len(cleaned) > MAX_URL_LENGTH:
        raise ValueError(f"it is longer than {MAX_URL_LENGTH} characters")
    return cleaned


def origin_of(url: str) -> str:
    """What one robots.txt governs: the scheme, host and port of a clean address."""
    return url[: url.index("/", len("https://"))]


def site_path(url: str) -> str:
    """A clean address without its scheme and `www.`, which sites switch between freely."""
    return url.partition("://")[2].removeprefix("www.")


def site_of(url: str) -> str:
    return site_path(url).partition("/")[0]


def _authority(parts: SplitResult) -> str:
    host = (parts.hostname or "").rstrip(".")
    if ":" in host:
        host = f"[{host}]"
    elif not host.isascii():
        host = idna.encode(host, uts46=True).decode()
    if not _HOST.fullmatch(host):
        raise ValueError("its host name is malformed")
    return host if parts.port in (None, _DEFAULT_PORTS[parts.scheme]) else f"{host}:{parts.port}"


def _escaped(text: str) -> str:
    """Escapes stay bytes and are never decoded as text: old sites put Shift_JIS in them."""

    def plainest(escape: re.Match[str]) -> str:
        character = chr(int(escape[1], 16))
        return character if character in _UNRESERVED else escape[0].upper()

    return re.sub("%([0-9A-Fa-f]{2})", plainest, quote(text, safe="%/?:@!$&'()*+,;=[]", errors="surrogateescape"))


def _without_dots(path: str) -> str:
    kept: list[str] = []
    segments = path.split("/")[1:]
    for segment in segments:
        if segment == "..":
            del kept[-1:]
        elif segment != ".":
            kept.append(segment)
    if segments and segments[-1] in (".", ".."):
        kept.append("")
    return "/" + "/".join(kept)
