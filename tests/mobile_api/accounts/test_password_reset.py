import re

import pytest
from rest_framework.test import APIClient

from backend.accounts.password_reset import send_pending
from tests.learners import API, register, sign_in

pytestmark = pytest.mark.django_db

ADDRESS = "parent@mail.example"


def ask(address=ADDRESS, **headers):
    response = APIClient().post(f"{API}/auth/forgot-password", {"email": address}, headers=headers)
    send_pending()
    return response


def reset(code, password="four red kites"):
    return APIClient().post(f"{API}/auth/reset-password", {"code": code, "new_password": password}).status_code


def code_in(message):
    return re.search(r"http://testserver/#/reset\?code=(\S+)", message.body)[1]


def test_a_mailed_link_sets_a_password_once_and_signs_every_device_out(mailoutbox):
    learner = register(email=ADDRESS)
    ask(ADDRESS.upper())
    [code] = map(code_in, mailoutbox)
    assert [reset(code, "12345678"), reset(code), reset(code, "five blue kites")] == [400, 204, 400]
    assert learner.get(f"{API}/me").status_code == 401
    assert sign_in(password="four red kites").status_code == 200


def test_siblings_who_share_an_address_each_get_a_link_in_the_language_asked(mailoutbox):
    register("mei", email=ADDRESS), register("ren", email=ADDRESS)
    ask(**{"Accept-Language": "ja"})
    assert sorted(re.search("mei|ren", message.body)[0] for message in mailoutbox) == ["mei", "ren"]
    assert "パスワード" in mailoutbox[0].subject


def test_the_answer_does_not_tell_whether_an_address_has_an_account(mailoutbox):
    register(email=ADDRESS)
    assert [(each.status_code, each.content) for each in (ask(), ask("no@mail.example"))] == [(202, b"")] * 2
    assert len(mailoutbox) == 1


def test_an_inbox_cannot_be_flooded(mailoutbox):
    register(email=ADDRESS)
    assert {ask().status_code for _ in range(6)} == {202}
    assert len(mailoutbox) == 3


@pytest.mark.parametrize("code", ["x", "1.x", ".", "9" * 40 + ".a-b", "².a"])
def test_a_made_up_code_is_refused(code):
    register(email=ADDRESS)
    assert reset(code) == 400


def test_a_link_expires(mailoutbox, settings):
    register(email=ADDRESS)
    ask()
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert reset(code_in(mailoutbox[0])) == 400


def test_a_message_waits_while_the_mail_server_is_away(mailoutbox, monkeypatch):
    def refuse(*message):
        raise ConnectionRefusedError

    register(email=ADDRESS)
    with monkeypatch.context() as away:
        away.setattr("backend.accounts.password_reset.send_mail", refuse)
        ask()
    assert (send_pending(), send_pending(), len(mailoutbox)) == (1, 0, 1)


def test_a_server_without_mail_says_so(settings):
    settings.EMAIL_HOST = ""
    assert ask().json()["error"]["code"] == "no_mail"
