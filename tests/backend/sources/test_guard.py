"""The guard as a pure function: nothing here opens a socket."""

import pytest

from backend.sources.web.guard import may_connect

PRIVATE = """127.0.0.1 10.0.0.1 172.16.0.1 192.168.0.1 100.64.0.1 192.0.0.8 198.18.0.1 240.0.0.1 ::1 fd00::1 fec0::1
    ::ffff:127.0.0.1 ::127.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:7f00:1:: 2001::1""".split()
NEVER = "0.0.0.0 169.254.0.1 224.0.0.1 :: fe80::1 ff0e::1 ::ffff:169.254.0.1".split()


@pytest.mark.parametrize("address", ["1.2.3.4", "2400::1", "::ffff:1.2.3.4", "64:ff9b::1.2.3.4"])
def test_public_addresses_pass(address):
    assert may_connect(address)


@pytest.mark.parametrize("address", PRIVATE)
def test_private_addresses_pass_only_when_allowed(address):
    assert (may_connect(address), may_connect(address, allow_private=True)) == (False, True)


@pytest.mark.parametrize("address", NEVER)
def test_link_local_and_multicast_addresses_never_pass(address):
    assert not may_connect(address, allow_private=True)
