import shutil
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from django.core.exceptions import ImproperlyConfigured

from backend.ratelimit import Rate, client_address, parse_rate, spend


@pytest.fixture(params=["file", "redis"])
def counters(request, settings, tmp_path_factory):
    if request.param == "file":
        yield
        return
    if not shutil.which("redis-server"):
        pytest.skip("Redis is not installed")
    socket = tmp_path_factory.mktemp("redis") / "s"
    command = ["redis-server", "--port", "0", "--unixsocket", socket, "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        while not socket.exists() and server.poll() is None:
            time.sleep(0.01)
        settings.REDIS_URL = f"unix://{socket}"
        yield
        server.terminate()


def test_processes_share_one_count(counters):
    with ProcessPoolExecutor(3, get_context("fork")) as pool:
        waits = list(pool.map(spend, ["mei"] * 60, ["25/hour"] * 60))
    assert waits.count(0) == 25
    assert 3500 < max(waits) <= 3600
    assert spend("ren", "25/hour") == 0


def test_a_high_rate_is_counted_ahead_but_never_exceeded(counters):
    assert [spend("ren", "1003/hour") for _ in range(1100)].count(0) == 1003
    with ProcessPoolExecutor(3, get_context("fork")) as pool:
        waits = list(pool.map(spend, ["mei"] * 1100, ["1000/hour"] * 1100, chunksize=7))
    assert 985 <= waits.count(0) <= 1000


def test_the_count_starts_again_when_its_period_ends(monkeypatch):
    now = time.time()

    def wait_at(second):
        monkeypatch.setattr("time.time", lambda: now + second)
        return spend("mei", "1/min")

    assert [wait_at(second) for second in (0, 20.5, 61, 62.5)] == [0, 40, 0, 59]


def test_requests_pass_while_redis_is_away(settings, tmp_path, caplog):
    settings.REDIS_URL = f"unix://{tmp_path}/absent"
    assert [spend("mei", "1/min") for _ in range(2)] == [0, 0]
    assert "not being counted" in caplog.text


def test_a_rate_is_read_or_refused_by_name():
    assert parse_rate(" 120 / Min") == Rate(120, 60)
    with pytest.raises(ImproperlyConfigured, match="'120/fortnight' is not a rate"):
        parse_rate("120/fortnight")


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "expected"),
    [
        (0, "192.0.2.1", "198.51.100.1", "192.0.2.1"),
        (1, "10.0.0.1", "203.0.113.9, 198.51.100.1", "198.51.100.1"),
        (2, "10.0.0.1", "203.0.113.9, 198.51.100.1, 10.0.0.2", "198.51.100.1"),
        (1, "10.0.0.1", "unknown", "10.0.0.1"),
        (0, "2001:db8:1:2:3:4:5:6", "", "2001:db8:1:2::"),
        (0, "::ffff:192.0.2.1", "", "192.0.2.1"),
    ],
)
def test_a_client_is_the_address_that_our_own_proxies_saw(rf, settings, proxies, peer, forwarded, expected):
    settings.PROXY_COUNT = proxies
    assert client_address(rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)) == expected
