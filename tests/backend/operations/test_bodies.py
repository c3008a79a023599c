import io

import pytest
from django.test import Client

from console.roles import LEXICON_ADMINS
from tests.staff import hire, signed_in

pytestmark = pytest.mark.django_db

MIB = 2**20


class Unreadable(io.RawIOBase):
    def read(self, size=-1):
        pytest.fail("the body was read")


def announce(client, path, size, **headers):
    return client.post(path, {"a": "b"}, CONTENT_LENGTH=str(size), **{"wsgi.input": Unreadable()}, **headers)


@pytest.mark.parametrize("path", ["/console/login/", "/console/bench/", "/essays/sign-in/", "/"])
def test_a_strangers_large_form_is_refused_unread(path):
    client = Client(enforce_csrf_checks=True)
    client.cookies["csrftoken"] = "a" * 32
    response = announce(client, path, 3 * MIB, HTTP_ACCEPT_LANGUAGE="ja")
    assert response.status_code == 413
    assert "を超えています" in response.text


def test_staff_may_send_as_much_as_a_blocklist_and_no_more():
    client = signed_in(hire("ayumi", LEXICON_ADMINS))
    assert client.post("/console/bench/", {"picture": io.BytesIO(bytes(3 * MIB))}).status_code == 200
    assert announce(client, "/console/bench/", 101 * MIB).status_code == 413


def test_a_huge_json_body_is_refused_unread_in_the_apis_shape(client):
    response = announce(client, "/api/v1/auth/register", 50 * MIB, content_type="application/json")
    assert (response.status_code, response.json()["error"]["code"]) == (413, "too_large")
