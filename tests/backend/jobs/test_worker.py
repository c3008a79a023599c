import threading

from backend.jobs import worker
from backend.jobs.locks import exclusive
from backend.jobs.registry import Job, all_jobs


def test_every_app_brings_its_jobs():
    assert {"index", "sweep", "fold", "crawl"} <= set(all_jobs())


def test_a_job_is_run_until_it_is_drained_though_its_neighbour_fails(monkeypatch, caplog):
    rows, stop = [1, 2, 3], threading.Event()
    jobs = [Job("broken", "index", lambda: 1 // 0), Job("drain", "index", lambda: rows.pop() if rows else stop.set())]
    monkeypatch.setattr(worker, "all_jobs", lambda: {job.name: job for job in jobs})
    worker.work_until(stop)
    assert rows == []
    assert "The job broken failed" in caplog.text


def test_a_lock_has_one_holder_at_a_time():
    events = []

    def second():
        with exclusive("trial"):
            events.append("second")

    thread = threading.Thread(target=second)
    with exclusive("trial"):
        thread.start()
        thread.join(0.2)
        events.append("first")
    thread.join()
    assert events == ["first", "second"]
