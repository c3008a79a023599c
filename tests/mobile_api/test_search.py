from datetime import datetime

import pytest

from analysis.dates import JAPAN
from backend.search.models import EmptyQuery

URL = "/api/v1/search"


def test_a_result_has_a_plain_snippet_with_offsets_in_code_points(client, publish):
    page = publish("𠮷田さんは<b>友達</b>と泳いだ。", title="海")
    body = client.get(URL, {"q": "泳ぐ"}).json()
    [result] = body["results"]
    assert (result["id"], result["url"], result["title"], result["match"]) == (page.id, page.url, "海", "full")
    assert (result["snippet"], result["highlights"]) == ("𠮷田さんは<b>友達</b>と泳いだ。", [[15, 18]])
    assert body["next"] is None


def test_next_leads_through_every_result_once(client, publish):
    ids = {publish(f"{number}番の猫がいる。").id for number in range(5)}
    seen, url = [], f"{URL}?q=猫&page_size=2"
    while url:
        body = client.get(url).json()
        seen += [result["id"] for result in body["results"]]
        url = body["next"]
    assert sorted(seen) == sorted(ids)


def test_the_answer_says_how_the_query_was_read(client, publish):
    publish("図書館で本を借りた。")
    assert client.get(URL, {"q": "toshokan"}).json()["query"] == {
        "text": "toshokan",
        "searched_for": "図書館",
        "read_as": [{"typed": "toshokan", "via": "romaji", "forms": ["図書館"]}],
        "did_you_mean": None,
    }


def test_a_query_that_finds_nothing_is_counted_and_corrected(client, publish):
    publish("図書館で本を借りた。")
    for _ in range(2):
        assert client.get(URL, {"q": "どしょかん"}).json()["query"]["did_you_mean"] == "図書館"
    client.get(URL, {"q": "本"})
    assert list(EmptyQuery.objects.values_list("text", "count")) == [("どしょかん", 2)]


def test_a_page_is_dated_as_in_japan(client, publish):
    publish("猫がいる。", written_at=datetime(2024, 4, 1, tzinfo=JAPAN))
    found = client.get(URL, {"q": "猫", "since": "2024-04-01", "site": "https://site.example/"}).json()["results"]
    assert [result["date"] for result in found] == ["2024-04-01"]


def test_a_filter_alone_lists_pages(client, publish):
    page = publish("ねこが います。")
    assert [result["id"] for result in client.get(URL, {"level": f"N{page.level}"}).json()["results"]] == [page.id]


@pytest.mark.parametrize(
    ("parameters", "field"),
    [({}, "q"), ({"q": "あ" * 301}, "q"), ({"q": "猫", "page_size": 51}, "page_size"), ({"level": "N6"}, "level")],
)
def test_a_bad_parameter_is_named(client, db, parameters, field):
    response = client.get(URL, parameters)
    assert (response.status_code, list(response.json()["error"]["fields"])) == (400, [field])


def test_without_an_index_search_is_unavailable(client, db):
    assert client.get(URL, {"q": "猫"}).status_code == 503


def test_a_blocked_page_has_no_similar_pages(client, publish, block_term):
    page, other = publish("森でカエンタケと茸を見た。"), publish("秋の森には茸が多い。")
    url = f"/api/v1/pages/{page.id}/similar"
    assert [result["id"] for result in client.get(url).json()["results"]] == [other.id]
    block_term("カエンタケ")
    assert client.get(url).status_code == 404
