from django.apps import apps
from django.contrib.auth.models import User

from backend.corpus.models import Page
from tests.learners import API, PASSWORD, register, sent_link, sign_in


def with_some_of_everything(publish):
    page = publish("猫が好きです。", title="猫")
    learner = register(email="mei@mail.example", device="phone")
    learner.put(f"{API}/me/bookmarks/{page.id}")
    learner.put(f"{API}/me/history/{page.id}")
    learner.put(f"{API}/me/words/猫", {"page_id": page.id, "sentence": "猫が好きです。"})
    learner.put(f"{API}/pages/{page.id}/report", {"reason": "other", "note": "A typo"})
    sent_link(learner, publish("これは日記です。", url="https://diary.example/", listed=False))
    return learner


def test_the_export_holds_all_that_a_learner_has_kept(publish):
    response = with_some_of_everything(publish).get(f"{API}/me/export")
    export = response.json()
    assert response["Content-Disposition"].startswith("attachment")
    assert (export["account"]["email"], export["devices"][0]["name"]) == ("mei@mail.example", "phone")
    assert export["bookmarks"][0]["page"]["title"] == export["history"][0]["page"]["title"] == "猫"
    assert export["words"][0]["sentence"]["text"] == "猫が好きです。"
    assert (export["links"][0]["url"], export["reports"][0]["note"]) == ("https://diary.example/", "A typo")


def test_deleting_an_account_leaves_no_row_of_it(publish):
    learner = with_some_of_everything(publish)
    assert learner.post(f"{API}/me/delete", {"password": "wrong"}).status_code == 400
    assert learner.post(f"{API}/me/delete", {"password": PASSWORD}).status_code == 204
    theirs = [model for app in ("accounts", "knox", "axes") for model in apps.get_app_config(app).get_models()]
    assert [model for model in [User, *theirs] if model.objects.exists()] == []
    assert [page.title for page in Page.objects.all()] == ["猫"]
    assert sign_in().status_code == 400


def test_a_deleted_accounts_unlisted_pages_stay_only_for_others_who_sent_them(publish):
    mei, ren = register("mei"), register("ren")
    own, shared, public = (publish(f"{n}番の日記です。", listed=n == 3) for n in (1, 2, 3))
    for page in (own, shared, public):
        sent_link(mei, page)
    sent_link(ren, shared)
    mei.user.delete()
    assert set(Page.objects.all()) == {shared, public}
    assert ren.get(f"{API}/pages/{shared.id}").status_code == 200


def test_staff_cannot_delete_themselves_through_the_api(db):
    learner = register()
    User.objects.update(is_staff=True)
    assert "console" in learner.post(f"{API}/me/delete", {"password": PASSWORD}).json()["error"]["message"]
