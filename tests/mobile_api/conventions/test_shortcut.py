"""The first request of a kind goes through all the middleware, and later ones take the shortcut."""

import gzip

import pytest
from django.middleware.common import CommonMiddleware
from rest_framework.test import APIClient

from tests.learners import API, register, with_token


@pytest.fixture(autouse=True)
def page(publish):
    return publish("昨日は友達と海で泳ぎました。雨の日は家で本を読みます。")


@pytest.fixture
def long_ways(monkeypatch):
    taken = []
    process = CommonMiddleware.process_request
    monkeypatch.setattr(
        CommonMiddleware, "process_request", lambda self, request: taken.append(1) or process(self, request)
    )
    return taken


def seen(response):
    body = gzip.decompress(response.content) if response.get("Content-Encoding") else response.content
    varying = ("X-Request-ID", "Content-Length" if response.get("Content-Encoding") else "")  # gzip pads at random
    return response.status_code, {name: value for name, value in response.items() if name not in varying}, body


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Accept-Encoding": "br, gzip", "Accept-Language": "zh-CN", "Accept": "application/json"},
        {"Origin": "https://app.example"},
        {"Origin": "https://other.example", "Cookie": "django_language=ja"},
    ],
)
@pytest.mark.parametrize(
    "asked",
    [
        "search?q=%E6%B5%B7&page_size=1&level=",
        "search?q=%E6%B5&q=%e9%9b%a8+%E6%9C%AC%FF",
        "pages/{}?glosses=true",
        "lookup?text=%E7%8C%AB",
    ],
)
def test_the_answer_is_the_same_either_way(client, settings, page, long_ways, asked, headers):
    settings.CORS_ALLOWED_ORIGINS = ["https://app.example"]
    first, second = (seen(client.get(f"{API}/{asked.format(page.id)}", headers=headers)) for _ in range(2))
    assert (first[0], len(long_ways)) == (200, 1)
    assert second == first


def test_one_clients_language_and_origin_are_not_anothers(client, settings):
    settings.CORS_ALLOWED_ORIGINS = ["https://app.example"]
    for _ in range(2):
        client.get(f"{API}/lookup?text=%E7%8C%AB", headers={"Accept-Language": "zh", "Origin": "https://app.example"})
        plain = client.get(f"{API}/lookup?text=%E7%8C%AB")
        assert (plain.json()["entries"][0]["senses"][0]["lang"], plain.get("Access-Control-Allow-Origin")) == (
            "en",
            None,
        )


@pytest.mark.parametrize(
    ("asked", "headers", "status"),
    [
        ("search?q=", {}, 400),
        ("search?q=a&page_size=51", {}, 400),
        ("search?q=a&audience=x", {}, 400),
        ("search?q=a&format=xml", {}, 404),
        ("search?q=a" + "&a=b" * 1001, {}, 400),
        ("search?q=a", {"Authorization": "Bearer wrong"}, 401),
        ("search?q=a", {"Accept": "text/xml"}, 406),
        ("search?q=a", {"Host": "evil.example"}, 400),
        ("pages/999", {}, 404),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_error_is_the_same_after_the_shortcut_is_open(client, page, asked, headers, status):
    expected = seen(APIClient().get(f"{API}/{asked}", headers=headers))
    for path in ("search?q=a", f"pages/{page.id}"):
        client.get(f"{API}/{path}")
    assert expected[0] == status
    assert seen(client.get(f"{API}/{asked}", headers=headers)) == expected


def test_a_request_that_fails_counts_once_against_the_rate(client, settings):
    settings.ANON_RATE = "3/min"
    assert [client.get(f"{API}/search?q={q}").status_code for q in ("a", "", "a", "a")] == [200, 400, 200, 429]


def test_a_token_counts_on_the_shortcut(long_ways):
    client = with_token(register(level="N5").token)
    client.get(f"{API}/search?q=%E6%B5%B7")
    long_ways.clear()
    assert (client.get(f"{API}/search?q=%E6%B5%B7").json()["query"]["level"], long_ways) == ("N5", [])


def test_plain_http_is_still_sent_to_https(client, settings):
    settings.SECURE_SSL_REDIRECT, settings.SECURE_PROXY_SSL_HEADER = True, ("HTTP_X_FORWARDED_PROTO", "https")
    statuses = [
        client.get(f"{API}/search?q=a", headers={"X-Forwarded-Proto": each}).status_code for each in ("https", "http")
    ]
    assert statuses == [200, 301]
