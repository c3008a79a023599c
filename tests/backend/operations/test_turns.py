import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import DEFAULT_DB_ALIAS, connections

from backend.operations.turns import Turns


@pytest.fixture
def blocked_reads():
    """Starts reads that do not end, and says on which connections they run once no more of them start."""
    release = threading.Event()
    with ThreadPoolExecutor(4) as pool:

        def blocked_reads(turns, count):
            running = []

            def read():
                running.append(connections[DEFAULT_DB_ALIAS])
                release.wait()

            futures = [pool.submit(turns.run, read) for _ in range(count)]
            wait(futures, timeout=0.5)
            at_once = list(running)
            release.set()
            assert [future.result(timeout=10) for future in futures] == [None] * count
            return at_once

        yield blocked_reads
        release.set()


def test_a_read_waits_for_the_one_before_it(blocked_reads):
    assert len(blocked_reads(Turns(3, patience=60), 3)) == 1


def test_slow_reads_run_side_by_side_each_on_its_own_connection_up_to_the_limit(blocked_reads):
    at_once = blocked_reads(Turns(3, patience=0.001), 4)
    assert len(at_once) == len(set(at_once)) == 3


def test_a_read_that_fails_gives_its_turn_back():
    turns = Turns(1, patience=60)
    with ThreadPoolExecutor(1) as pool:
        assert isinstance(pool.submit(turns.run, lambda: 1 / 0).exception(), ZeroDivisionError)
        assert pool.submit(turns.run, lambda: None).result(timeout=10) is None
