"""One spelling for a host, however a link disguises it."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address

import idna

_DOTS = re.compile(rb"\.{2,}")
_NUMBER = re.compile(rb"0x[0-9a-f]*|0[0-7]*|[1-9][0-9]{0,9}")


def canonical_host(host: bytes) -> bytes:
    """Lower case, punycode, no stray dots, and an IP address in its usual notation."""
    if host.startswith(b"["):
        return _ipv6(host)
    if not host.isascii():
        host = _punycode(host)
    host = _DOTS.sub(b".", host.lower()).strip(b".")
    return _ipv4(host) if host[:1].isdigit() else host


def is_ip_address(host: str) -> bool:
    """Whether a canonical host is an address, and so has no parent domains."""
    return host.startswith("[") or (host.count(".") == 3 and host.replace(".", "").isdigit())


def _punycode(host: bytes) -> bytes:
    # Browsers open names that `idna.encode` refuses (emoji, underscores), so only its mapping is used.
    with suppress(UnicodeError):
        labels = idna.uts46_remap(host.decode(), std3_rules=False).split(".")
        return b".".join(label.encode() if label.isascii() else b"xn--" + label.encode("punycode") for label in labels)
    return host


def _ipv4(host: bytes) -> bytes:
    """Read decimal, octal and hexadecimal parts as browsers do: the last one fills all the bytes that remain."""
    parts = host.split(b".")
    if len(parts) > 4 or not all(map(_NUMBER.fullmatch, parts)):
        return host
    *leading, last = map(_number, parts)
    width = 4 - len(leading)
    if any(number > 255 for number in leading) or last >= 256**width:
        return host
    return str(IPv4Address(bytes(leading) + last.to_bytes(width))).encode()


def _number(part: bytes) -> int:
    if part.startswith(b"0x"):
        return int(part[2:] or b"0", 16)
    return int(part, 8 if part.startswith(b"0") else 10)


def _ipv6(host: bytes) -> bytes:
    with suppress(ValueError):
        address = IPv6Address(host.strip(b"[]").decode())
        return str(address.ipv4_mapped or f"[{address}]").lower().encode()
    return host.lower()
