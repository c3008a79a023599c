import json

import pytest
from django.core.management import CommandError, call_command

from backend.policy.automatic import block_automatically
from backend.policy.categories import category_named
from backend.policy.models import AutomaticBlock, Term, UrlRule
from tests.drawings import encode, skin

pytestmark = pytest.mark.django_db


@pytest.fixture
def screen(tmp_path, capsys):
    def screen(*rows):
        (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
        call_command("screen", tmp_path / "rows.jsonl")
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return screen


def test_each_row_gets_its_verdict_and_evidence_and_nothing_is_stored(screen, tmp_path):
    UrlRule.objects.create(pattern="b.example")
    Term.objects.create(text="ベニテングタケ", category=category_named("trial"), action="block")
    (tmp_path / "skin.jpg").write_bytes(encode(skin(share=0.8)))
    url, text, image, empty = screen(
        {"url": "https://www.b.example/"},
        {"url": "https://a.example/", "text": "山でベニテングタケを見た。"},
        {"image": str(tmp_path / "skin.jpg")},
        {"text": ""},
    )
    assert [answer["verdict"] for answer in (url, text, image, empty)] == ["block", "block", "review", "allow"]
    assert (url["findings"][0]["stage"], url["findings"][0]["rule"]) == ("url", "b.example")
    assert [(each["start"], each["end"]) for each in text["findings"] if each["cause"]] == [(2, 9)]
    assert image["skin"] == pytest.approx(0.8, abs=0.1)
    assert not AutomaticBlock.objects.exists()


def test_a_missing_picture_is_only_recorded(screen, tmp_path):
    (answer,) = screen({"image": str(tmp_path / "missing.jpg")})
    assert (answer["verdict"], answer["skin"]) == ("allow", 0)
    assert answer["findings"][0]["evidence"] == "not examined: there is no such file"


def test_an_automatic_block_answers_for_a_bare_url_but_not_for_mended_content(screen):
    block_automatically({"https://a.example/": "drugs"})
    answers = screen({"url": "https://a.example/"}, {"url": "https://a.example/", "text": "今日は晴れです。"})
    assert [answer["verdict"] for answer in answers] == ["block", "allow"]


@pytest.mark.parametrize("row", [{"body": "猫"}, {"text": 7}, {"url": "http://"}])
def test_a_row_with_nothing_to_screen_is_not_passed_as_harmless(screen, row):
    with pytest.raises(CommandError, match="1 of the rows"):
        screen(row)
