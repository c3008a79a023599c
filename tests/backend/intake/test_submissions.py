import pytest
from django.db import IntegrityError, OperationalError

from backend.corpus.models import Page
from backend.intake import examination, submissions
from backend.intake.draft import BadDraftError, Draft
from backend.intake.models import Submission
from backend.intake.submissions import screen_submissions, submit_all
from backend.operations.status import status

pytestmark = pytest.mark.django_db

TEXTS = [f"昨日は友達と海で{number}回泳いだ。" for number in range(7)]


@pytest.fixture(autouse=True)
def one_part(monkeypatch):
    monkeypatch.setattr(submissions, "PARTS", 1)


def submit(texts):
    submit_all((Draft(f"https://a.example/{n}", "", text) for n, text in enumerate(texts)), lambda count: None)


def drain():
    while screen_submissions():
        pass


def fail_on(patch, text, error):
    is_japanese = examination.is_japanese

    def failing(given):
        if given == text:
            raise error
        return is_japanese(given)

    patch.setattr(examination, "is_japanese", failing)


def test_a_row_that_crashes_holds_up_no_other_and_can_be_submitted_again(caplog):
    submit(TEXTS)
    with pytest.MonkeyPatch.context() as patch:
        fail_on(patch, TEXTS[4], ZeroDivisionError)
        drain()
    assert (Page.objects.count(), status()["set_aside"]["failed"], status()["pending_by_job"]["screen"]) == (6, 1, 0)
    assert "https://a.example/4 is set aside" in caplog.text
    assert Submission.objects.get().text == TEXTS[4]

    submit(TEXTS)
    drain()
    assert (Page.objects.count(), Submission.objects.count()) == (7, 0)


@pytest.mark.parametrize("error", [OperationalError, IntegrityError, ConnectionError])
def test_no_row_is_blamed_for_a_server_that_is_away_or_a_race(monkeypatch, error):
    submit(TEXTS)
    fail_on(monkeypatch, TEXTS[4], error)
    with pytest.raises(error):
        drain()
    assert status()["pending_by_job"]["screen"] == len(TEXTS)


def test_no_row_is_blamed_for_a_broken_installation(monkeypatch):
    submit(TEXTS)
    monkeypatch.setattr(examination, "current_policy", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        drain()
    assert status()["pending_by_job"]["screen"] == len(TEXTS)


def test_a_url_too_long_for_an_index_is_refused_before_it_is_queued():
    with pytest.raises(BadDraftError, match="longer than 2,048 bytes"):
        Draft("https://a.example/" + "海" * 1200, "", TEXTS[0])
