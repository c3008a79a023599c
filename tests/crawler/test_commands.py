import json
import signal
import subprocess
import threading
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from backend.corpus.models import Page
from backend.jobs.processes import start_module
from backend.search.find import search
from backend.sources.models import Crawl, Source
from tests.loopback import Site, html


def run(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def test_crawl_returns_when_several_sites_are_searchable_and_a_second_run_changes_nothing(site):
    with Site() as other:
        site.routes, other.routes = {"/": html("/missing", text="海で泳いだ。")}, {"/": "<p>川で泳ぎます。"}
        command = ["crawl", site.url, other.url, "--allow-private", "--delay", 0]
        first = run(*command)
        assert len(search("泳ぐ").results) == 2
        before = list(Page.objects.values())
        second = run(*command)
    assert "2 fetched, 1 not found" in first
    assert f"{site.url}/missing: it answered 404" in first
    assert "2 unchanged" in second
    assert (list(Page.objects.values()), Source.objects.count()) == (before, 1)


def test_ctrl_c_stops_a_crawl_at_once_and_keeps_its_pages(site):
    reached, released = threading.Event(), threading.Event()
    site.routes = {"/": html("/slow"), "/slow": lambda handler: (reached.set(), released.wait(60))}
    arguments = ["crawl", site.url, "--allow-private", "--delay", "0"]
    with start_module("backend", *arguments, stderr=subprocess.PIPE) as command:
        assert reached.wait(60)
        command.send_signal(signal.SIGINT)
        errors = command.communicate()[1]
    released.set()
    assert (command.returncode, errors.strip()) == (130, b"Stopped. The pages taken in so far are kept.")
    assert (Crawl.objects.get().state, Page.objects.count()) == ("stopped", 1)


def test_crawl_fails_with_the_cause_when_nothing_could_be_fetched(site):
    with pytest.raises(CommandError, match=r"not public.*--allow-private"):
        run("crawl", site.url)
    with pytest.raises(CommandError, match="answered 404"):
        run("crawl", site.url, "--allow-private", "--delay", 0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["example.invalid"], "not an http"),
        (["--budget=0"], "budget"),
        (["--delay=-1"], "delay"),
        (["--delay=nan"], "delay"),
    ],
)
def test_crawl_refuses_bad_arguments(site, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run("crawl", site.url, *arguments)
    assert not Source.objects.exists()


@pytest.mark.parametrize("content", ["<title>題</title><p>題<p>本文です。", "題\n本文です。"])
def test_extract_reads_pages_and_plain_text(tmp_path, content):
    (tmp_path / "file").write_bytes(content.encode("cp932"))
    extracted = json.loads(run("extract", tmp_path / "file"))
    assert (extracted["title"], extracted["text"].splitlines()[-1]) == ("題", "本文です。")


def test_extract_names_the_file_that_it_cannot_read(tmp_path):
    with pytest.raises(CommandError, match=r"absent\.html: No such file"):
        run("extract", tmp_path / "absent.html")


def test_extract_refuses_a_file_larger_than_memory(tmp_path):
    with (tmp_path / "video.html").open("wb") as file:
        file.truncate(2**38)  # sparse
    with pytest.raises(CommandError, match="larger than 16 MB"):
        run("extract", tmp_path / "video.html")
