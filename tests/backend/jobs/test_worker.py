import threading

from django.db import connection

from backend.jobs import worker
from backend.jobs.locks import exclusive
from backend.jobs.registry import Job, all_jobs


def test_every_app_brings_its_jobs():
    assert {"index", "sweep", "fold", "crawl"} <= set(all_jobs())


def test_a_job_is_run_until_it_is_drained_though_its_neighbour_fails(transactional_db, caplog):
    rows, stop = [1, 2, 3], threading.Event()
    jobs = [Job("broken", "index", lambda: 1 // 0), Job("drain", "index", lambda: rows.pop() if rows else stop.set())]
    worker.work_until(stop, jobs)
    assert rows == []
    assert "The job broken failed" in caplog.text


def test_a_lock_has_one_holder_at_a_time(transactional_db):
    events = []

    def second():
        with exclusive("trial"):
            events.append("second")
        connection.close()

    thread = threading.Thread(target=second)
    with exclusive("trial"):
        thread.start()
        thread.join(0.2)
        events.append("first")
    thread.join()
    assert events == ["first", "second"]
