"""Which addresses may be connected to. It is asked about the very address that a socket is about to be given,
so no spelling of a host, and no name that changes its answer, gets round it."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Older Pythons call parts of these global. 6to4 and Teredo lead to any IPv4 address.
_SPECIAL = [ip_network(network) for network in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16")]


class ForbiddenAddress(OSError):
    pass


def may_connect(address: str, *, allow_private: bool = False) -> bool:
    ip = _unwrapped(ip_address(address))
    # Link-local addresses hold a cloud machine's credentials, and never a site.
    if ip.is_multicast or ip.is_unspecified or ip.is_link_local:
        return False
    return allow_private or _is_public(ip)


def guarded_socket(address_info: tuple[Any, ...], *, allow_private: bool) -> socket.socket:
    family, kind, protocol, _, address = address_info
    if not may_connect(address[0], allow_private=allow_private):
        raise ForbiddenAddress("its address is not public")
    return socket.socket(family, kind, protocol)


def _unwrapped(ip: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    if isinstance(ip, IPv4Address):
        return ip
    return IPv4Address(ip.packed[-4:]) if ip.ipv4_mapped or ip in _NAT64 else ip


def _is_public(ip: IPv4Address | IPv6Address) -> bool:
    special = any(ip in network for network in _SPECIAL)
    return ip.is_global and not special and (ip.version == 4 or ip in _GLOBAL_UNICAST)
