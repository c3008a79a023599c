"""The form in which URLs are compared: Safe Browsing's, with the query kept. For matching, never for fetching."""

import re
from string import hexdigits
from typing import NamedTuple

from filters.urls.hosts import canonical_host

MAX_LENGTH = 32_768

_CONTROLS_AND_SPACE = bytes(range(33))
_HEX = frozenset(hexdigits.encode())
_UNSAFE = re.compile(rb"[^!-~]|[#%]")
_UNSAFE_IN_HOST = re.compile(rb"[^!-~]|[#%/:?@\\]")
_IPV6 = re.compile(rb"\[[0-9a-f:.]+\]")
# As in a browser, a backslash is a slash, and any number of slashes may follow a web scheme.
_URL = re.compile(
    rb"""(?: (?: (?P<web>https?):[/\\]*+ | (?P<other>[a-z][a-z0-9+.-]*):// | // ) (?: [^/\\?]*@ )?+ )?+
    (?P<host> \[[0-9a-f:.]+\] | [^/\\?:]* ) (?: :(?P<port>[0-9]*) )? (?P<rest> [/\\?].* )?""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


class CanonicalUrl(NamedTuple):
    scheme: str
    host: str
    port: str
    path: str
    query: str
    """With its question mark, or empty."""

    def __str__(self) -> str:
        return f"{self.scheme}://{self.host}{self.port and ':'}{self.port}{self.path}{self.query}"


def canonicalise(url: str | bytes) -> CanonicalUrl:
    """Raises `ValueError` when there is no host to be found in `url`."""
    if len(url) > MAX_LENGTH:
        raise ValueError(f"a URL may have at most {MAX_LENGTH:,} characters")
    raw = url.strip().encode(errors="surrogatepass") if isinstance(url, str) else url
    # The host is cut out before anything is unescaped, or http://good.example%2F@bad.example would pass as good.
    parts = _URL.fullmatch(raw.translate(None, b"\t\r\n").partition(b"#")[0].strip(_CONTROLS_AND_SPACE))
    host = canonical_host(_unescape(parts["host"])) if parts else b""
    if not parts or not host:
        raise ValueError(f"{url[:100]!r} is not a URL with a host")
    path, mark, query = _unescape(parts["rest"] or b"").partition(b"?")
    return CanonicalUrl(
        scheme=(parts["web"] or parts["other"] or b"http").decode().lower(),
        host=_escape(host, _UNSAFE if _IPV6.fullmatch(host) else _UNSAFE_IN_HOST),
        port=(parts["port"] or b"").decode(),
        path=_escape(_resolve(path), _UNSAFE),
        query=_escape(mark + query, _UNSAFE),
    )


def _unescape(text: bytes) -> bytes:
    """Unescape until nothing changes, in one pass: repeating `unquote` is quadratic on %252525…"""
    if b"%" not in text:
        return text
    plain = bytearray()
    for byte in text:
        plain.append(byte)
        while len(plain) > 2 and plain[-3] == ord("%") and plain[-2] in _HEX and plain[-1] in _HEX:
            plain[-3:] = [int(plain[-2:], 16)]
    return bytes(plain)


def _resolve(path: bytes) -> bytes:
    segments: list[bytes] = []
    for segment in path.replace(b"\\", b"/").split(b"/"):
        if segment == b"..":
            del segments[-1:]
        elif segment not in (b"", b"."):
            segments.append(segment)
    is_folder = segments and segment in (b"", b".", b"..")
    return b"/" + b"/".join(segments) + (b"/" if is_folder else b"")


def _escape(text: bytes, unsafe: re.Pattern[bytes]) -> str:
    return unsafe.sub(lambda match: b"%%%02X" % match[0][0], text).decode()
