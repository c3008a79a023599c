"""A real `serve`, with clients that stall, a database that is held, and a parent that is killed."""

import http.client
import json
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from urllib.parse import quote

import pytest

from backend.operations.serving import ServingError, layout
from tests.installation import Client, Installation, wait_until_healthy

JSON = {"Content-Type": "application/json"}
SIGN_IN = b"POST /api/v1/auth/sign-in HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
MIB = 2**20


@pytest.fixture(scope="module")
def product(tmp_path_factory):
    product = Installation(tmp_path_factory.mktemp("serving"), DATABASE_URL="")
    product.run("ingest", product.file_of([{"url": "https://a.example/", "title": "海", "text": "友達と海で泳いだ。"}]))
    return product


@pytest.fixture(scope="module")
def server(product):
    with product.serving("--processes", 1, "--no-worker") as client:
        yield client


def send(server, method, path, body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=50)
    connection.request(method, f"/api/v1/{path}", body, JSON | headers)
    return connection


def answer(connection):
    with closing(connection):
        response = connection.getresponse()
        return response.status, json.loads(response.read())


def new_account(server, name):
    account = json.dumps({"username": name, "password": "three green kites"})
    return {"Authorization": f"Bearer {answer(send(server, 'POST', 'auth/register', account))[1]['token']}"}


def exchange(server, request):
    with socket.create_connection(("127.0.0.1", server.port), timeout=50) as raw:
        raw.sendall(request)
        response = http.client.HTTPResponse(raw)
        response.begin()
        return response.status, response.read()


def test_half_sent_requests_keep_nobody_waiting(server):
    with ExitStack() as stack:
        for rest in [b"", b'Content-Length: 60\r\n\r\n{"user', b"Transfer-Encoding: chunked\r\n\r\n9\r\n{"] * 40:
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port))).sendall(SIGN_IN + rest)
        assert server.call("/healthz")[0] == 200
        assert server.search("海")
        assert new_account(server, "meanwhile")


IMPATIENT = """
from backend.wsgi import application
from backend.operations.gateway import Gateway
from backend.operations.turns import Turns
app = Gateway(application, readers=Turns(1, 0), writers=1, arriving=1, seconds_of_silence=1)
"""


def test_a_client_that_falls_silent_is_dropped_and_gives_up_its_place(product, tmp_path):
    (tmp_path / "impatient.py").write_text(IMPATIENT)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        client = Client(probe.getsockname()[1])
    options = f"--interface rsgi --py-runtime threading --blocking-threads 4 --no-ws --no-log --port {client.port}"
    command = [sys.executable, "-m", "granian", "impatient:app", *options.split()]
    environment = product.environment | {"PYTHONPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": "backend.settings"}
    with subprocess.Popen(command, env=environment) as granian, ExitStack() as stack:
        stack.callback(granian.terminate)
        wait_until_healthy(client)
        phones = [stack.enter_context(socket.create_connection(("127.0.0.1", client.port), 50)) for _ in range(2)]
        for phone in phones:
            phone.sendall(SIGN_IN + b"Content-Length: 9\r\n\r\n{")
        assert sorted(phone.makefile("rb").read().split()[1] for phone in phones) == [b"408", b"503"]
        assert exchange(client, SIGN_IN + b"Content-Length: 2\r\n\r\n{}")[0] == 400


def test_a_chunked_body_is_read(server):
    token = new_account(server, "chunked")
    assert answer(send(server, "PATCH", "me", iter([b'{"level"', b': "N2"}']), **token))[0] == 200
    assert answer(send(server, "GET", "me", **token))[1]["level"] == "N2"


def test_a_body_that_is_cut_short_changes_nothing(server):
    token = new_account(server, "cut")
    with closing(send(server, "PATCH", "me", '{"level": "N2"}', **token, **{"Content-Length": "99"})) as cut:
        cut.sock.shutdown(socket.SHUT_WR)
        cut.sock.recv(1)
    assert answer(send(server, "GET", "me", **token))[1]["level"] == "N5"


@pytest.mark.parametrize("size", [50 * MIB, 4096 * MIB])
def test_a_body_past_its_limit_is_refused_before_it_is_sent(server, size):
    status, body = exchange(server, SIGN_IN + b"Content-Length: %d\r\n\r\n" % size)
    assert (status, json.loads(body)["error"]["code"]) == (413, "too_large")


def test_a_chunked_body_past_its_limit_is_refused_before_it_ends(server):
    size = 5 * MIB // 2 + 1
    assert exchange(server, SIGN_IN + b"Transfer-Encoding: chunked\r\n\r\n%x\r\n" % size + b" " * size)[0] == 413


@pytest.mark.parametrize("query", ["海", quote("海")])
def test_a_query_may_be_escaped_or_sent_as_curl_sends_it(server, query):
    status, body = exchange(server, f"GET /api/v1/search?q={query} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    assert (status, json.loads(body)["results"][0]["title"]) == (200, "海")


def test_writes_that_wait_keep_no_reader_waiting_and_are_saved_afterwards(server, product):
    token, page = new_account(server, "patient"), server.search("海")[0]["id"]
    with closing(sqlite3.connect(product.folder / "data/yomiba.sqlite3")) as database:
        with database:  # due for renewal, so that a GET writes too
            database.execute("UPDATE knox_authtoken SET expiry = datetime('now', '+1 day')")
        database.execute("BEGIN IMMEDIATE")
        waiting = [send(server, "PATCH", "me", '{"level": "N1"}', **token) for _ in range(12)]
        waiting += [send(server, "GET", f"pages/{page}", **token) for _ in range(12)]
        for _ in range(10):
            assert server.call("/healthz")[0] == 200
            assert server.search("海")
    assert {answer(each)[0] for each in waiting} == {200}
    assert answer(send(server, "GET", "me", **token))[1]["level"] == "N1"


def test_a_write_that_is_under_way_is_answered_before_the_server_stops(product):
    with product.serving("--processes", 1, "--no-worker") as server:
        token = new_account(server, "leaving")
        with closing(sqlite3.connect(product.folder / "data/yomiba.sqlite3")) as database:
            database.execute("BEGIN IMMEDIATE")
            waiting = send(server, "PATCH", "me", '{"level": "N1"}', **token)
            assert server.search("海")
            product.server.terminate()
            time.sleep(1)
        assert answer(waiting)[1]["level"] == "N1"


def test_a_request_that_the_server_rejects_is_not_logged(product):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with product.start("serve", "--port", 0, "--processes", 1, "--no-worker", **pipes) as serve:
        try:
            server = Client(int(serve.stdout.readline().rpartition(":")[2]))
            assert exchange(server, b"GET /?q=himitsu no HTTP/1.1\r\n\r\n")[0] == 400
            assert exchange(server, b"GET /?q=himitsu HTTP/1.1\r\nHost: himitsu.example\r\n\r\n")[0] == 400
        finally:
            serve.terminate()
        assert "himitsu" not in "".join(serve.communicate())
    assert serve.returncode == 0


def running():
    table = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,stat="], text=True)
    return {int(pid): int(parent) for pid, parent, state in map(str.split, table.splitlines()) if state[0] != "Z"}


def test_no_child_outlives_a_killed_server(product):
    with product.start("serve", "--port", 0, "--processes", 1, stdout=subprocess.PIPE) as serve:
        port = int(serve.stdout.readline().rpartition(":")[2])
        children = {pid for pid, parent in running().items() if parent == serve.pid}
        serve.kill()
    assert len(children) >= 2
    for _ in range(600):
        if not children & running().keys():
            break
        time.sleep(0.1)
    assert not children & running().keys()
    socket.create_server(("127.0.0.1", port)).close()


@pytest.mark.parametrize("cores", [1, 2, 8, 64])
@pytest.mark.parametrize("cap", [3, 10, 32, 500])
def test_connections_stay_within_their_cap(cores, cap):
    processes, readers, writers = layout(None, cores, cap)
    assert min(processes, readers, writers) >= 1
    assert processes * (readers + writers + 1) <= cap


def test_more_processes_than_the_cap_allows_are_refused():
    with pytest.raises(ServingError, match="YOMIBA_DATABASE_CONNECTIONS"):
        layout(20, 64, 32)
