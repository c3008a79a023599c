import gzip
import json

import pytest
from rest_framework.test import APIClient

from backend.search.engines import SearchUnavailable
from tests.learners import API, register

pytestmark = pytest.mark.django_db


def error_of(response, status):
    assert (response.status_code, response["Content-Type"]) == (status, "application/json")
    assert response.json()["error"].keys() == {"code", "message", "fields"}
    return response.json()["error"]


def failing_search(monkeypatch, error):
    def search(*arguments):
        raise error

    monkeypatch.setattr("mobile_api.search.views.search", search)
    return APIClient(raise_request_exception=False).get(f"{API}/search?q=猫")


@pytest.mark.parametrize(
    ("method", "path", "headers", "status", "code"),
    [
        ("get", "/api/v2/search", {}, 404, "not_found"),
        ("get", f"{API}/pages/99999999999999999999999", {}, 404, "not_found"),
        ("get", f"{API}/me", {}, 401, "not_authenticated"),
        ("get", f"{API}/me", {"Authorization": "Bearer \xff\xfe"}, 401, "authentication_failed"),
        ("post", f"{API}/search", {}, 405, "method_not_allowed"),
        ("post", f"{API}/schema", {}, 405, "method_not_allowed"),
        ("post", f"{API}/docs", {}, 405, "method_not_allowed"),
        ("get", f"{API}/search?q=a", {"Accept": "text/xml"}, 406, "not_acceptable"),
        ("get", f"{API}/search?q=a", {"Host": "elsewhere.example"}, 400, "bad_request"),
    ],
)
def test_every_error_has_one_shape(client, method, path, headers, status, code):
    assert error_of(getattr(client, method)(path, headers=headers), status)["code"] == code


def test_invalid_input_is_named_field_by_field():
    error = error_of(register().post(f"{API}/me/words", {"lemmas": ["猫", ""]}), 400)
    assert (error["code"], list(error["fields"])) == ("invalid", ["lemmas.1"])
    assert error["message"].startswith("lemmas.1: ")


def test_a_crash_tells_nothing_of_its_cause(monkeypatch):
    error = error_of(failing_search(monkeypatch, RuntimeError("a secret")), 500)
    assert error["code"] == "server_error"
    assert "secret" not in error["message"]


def test_an_absent_engine_is_a_503_that_says_when_to_retry(monkeypatch):
    response = failing_search(monkeypatch, SearchUnavailable("at 10.0.0.5"))
    assert "10.0.0.5" not in error_of(response, 503)["message"]
    assert response["Retry-After"] == "5"


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"{", 400), (b"\xff", 400), (b"[]", 400), (b"[" * 100_000, 400), (b"9" * 5000, 400), (b" " * 2**21, 413)],
    ids=["cut", "binary", "list", "deep", "long number", "large"],
)
def test_a_bad_body_is_refused(client, body, status):
    assert error_of(client.post(f"{API}/auth/sign-in", body, content_type="application/json"), status)["message"]


@pytest.mark.parametrize(
    ("language", "message"),
    [
        ("en", "There is nothing at this address."),
        ("ja", "このアドレスには何もありません。"),
        ("zh-CN", "此地址没有任何内容。"),
    ],
)
def test_messages_follow_accept_language(client, language, message):
    assert error_of(client.get(f"{API}/nothing", headers={"Accept-Language": language}), 404)["message"] == message


def test_an_error_survives_compression(client):
    response = client.get(f"{API}/search?page=x&page_size=x&since=x", headers={"Accept-Encoding": "gzip"})
    assert json.loads(gzip.decompress(response.content))["error"]["fields"].keys() == {"page", "page_size", "since"}


def test_a_parameters_error_is_in_each_askers_language(client, db):
    def message(language):
        response = client.get(f"{API}/search", {"q": "猫", "page_size": 99}, headers={"Accept-Language": language})
        return error_of(response, 400)["fields"]["page_size"][0]

    assert [message(language).isascii() for language in ("ja", "en", "zh-Hans", "en")] == [False, True, False, True]
