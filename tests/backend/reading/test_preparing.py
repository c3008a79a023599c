import io
import json
from dataclasses import replace

import pytest
from django.core.management import call_command

from backend.corpus.models import Page
from backend.dictionary.editions import replace_edition
from backend.operations.status import status
from backend.reading import annotating, preparing
from backend.reading.models import PreparedPart
from lexicons.dictionary import bundled
from tests.installation import installation
from tests.learners import API

STORY = (
    "　太郎は３時に東京駅へ行った…ｶﾞｯｺｳは休みだ。\n宇宙は広い。㍿の本を五冊読みました。\n"
    + "雨の日は家で本を読みます。\n" * 130
)


@pytest.fixture
def prepare(db):
    return lambda: call_command("prepare")


@pytest.fixture
def only_stored(monkeypatch):
    """From then on, a request that would annotate something fails."""
    return lambda: monkeypatch.setattr(annotating, "annotate", lambda *arguments: 1 / 0)


@pytest.mark.parametrize("excerpts_only", [False, True])
@pytest.mark.parametrize(
    "asked",
    [
        "pages/{}",
        "pages/{}?at=1700&furigana=N4",
        "pages/{}?glosses=true&lang=zh&furigana=N1",
        "sentences?q=本",
        "collocations?q=雨",
    ],
)
def test_a_prepared_page_answers_as_it_did_before(client, publish, prepare, only_stored, asked, excerpts_only):
    at = STORY.index("宇宙")
    page = publish(STORY, title="夏の旅", ruby=((at, at + 2, "そら"),), excerpts_only=excerpts_only)
    before = client.get(f"{API}/{asked.format(page.id)}").json()
    assert before.get("sentences") or before.get("results")
    prepare()
    only_stored()
    assert client.get(f"{API}/{asked.format(page.id)}").json() == before


def test_a_page_that_may_now_be_shown_whole_is(client, publish, prepare):
    page = publish(
        "最初の文です。\n海へ行った日\n昨日は友達と海で泳ぎました。帰りに駅で本を買いました。", excerpts_only=True
    )
    prepare()
    Page.objects.update(excerpts_only=False)
    assert "".join(
        each["text"] for each in client.get(f"{API}/pages/{page.id}").json()["sentences"]
    ) == page.body.text.replace("\n", "")


def test_a_recrawled_page_is_read_anew_and_waits_again(client, publish, prepare):
    page = publish("宇宙は広い。", ruby=((0, 2, "そら"),))
    prepare()
    assert status()["unprepared"] == 0
    publish("宇宙は広い。", url=page.url)
    assert client.get(f"{API}/pages/{page.id}").json()["sentences"][0]["words"][0]["reading"] == "うちゅう"
    assert (status()["unprepared"], status()["pending"]) == (1, 0)
    prepare()
    assert PreparedPart.objects.count() == 1


def test_a_page_that_changes_while_it_is_prepared_goes_on_waiting(publish):
    page = publish("海で泳いだ。")
    prepared = preparing._prepare([page.id])
    publish("山に登った。", url=page.url)
    assert (preparing._store(prepared), PreparedPart.objects.count(), status()["unprepared"]) == (0, 0, 1)


def test_stored_words_that_do_not_spell_the_admitted_text_are_not_shown(client, publish, prepare):
    page = publish("海で泳いだ。")
    prepare()
    page.body.text = "山に登った。"
    page.body.save()
    assert client.get(f"{API}/pages/{page.id}").json()["sentences"][0]["words"][0]["text"] == "山"


def test_a_new_dictionary_reaches_prepared_pages(client, publish, prepare):
    page = publish("猫が走る。")
    prepare()
    replace_edition([replace(bundled.words_written("猫")[0], id=7)])
    assert client.get(f"{API}/pages/{page.id}").json()["sentences"][0]["words"][0]["entry"] == 7
    assert status()["unprepared"] == 1


def test_one_page_that_fails_does_not_hold_up_the_others(publish, prepare, monkeypatch, caplog):
    broken, sound = publish("海で泳いだ。"), publish("山に登った。")
    annotate = annotating.annotate
    monkeypatch.setattr(
        annotating, "annotate", lambda texts, *rest: 1 / 0 if "海で泳いだ。" in texts else annotate(texts, *rest)
    )
    prepare()
    assert (PreparedPart.objects.get().page, status()["unprepared"]) == (sound, 0)
    assert f"Page {broken.id} could not be prepared" in caplog.text


def test_a_page_that_is_not_published_is_not_prepared(publish, prepare, block_term):
    block_term("カエンタケ")
    publish("森でカエンタケを見た。")
    prepare()
    assert not PreparedPart.objects.exists()


@pytest.mark.parametrize(("options", "unprepared"), [((), 0), (("--prepare-later",), 1)])
def test_ingest_prepares_its_own_pages_unless_told_not_to(publish, tmp_path, options, unprepared):
    older = publish("山に登った。")
    (tmp_path / "rows.jsonl").write_text(json.dumps({"url": "https://a.example/", "text": "海で泳いだ。"}))
    call_command("ingest", tmp_path / "rows.jsonl", *options, stdout=io.StringIO())
    assert older in preparing.unprepared_pages()
    assert status()["unprepared"] == 1 + unprepared


def test_the_worker_prepares_what_waits_and_a_pool_what_is_much():
    rows = [
        {"url": f"https://a.example/{n}", "text": f"{n}番の部屋で、友達と{n * 7}冊の本を読みました。"}
        for n in range(1700)
    ]
    with installation() as product:

        def unprepared():
            return json.loads(product.run("status", "--json"))["unprepared"]

        product.run("ingest", product.file_of(rows[:3]), "--prepare-later")
        assert unprepared() > 0
        with product.serving():
            assert any(unprepared() == 0 for _ in range(40))  # each look takes a second
        product.run("ingest", product.file_of(rows))
        assert unprepared() == 0
