import pytest


@pytest.mark.parametrize(
    ("query", "holds", "near_miss"),
    [
        ("かさ", "駅で傘を買いました。", "友達にお金を貸しました。"),
        ("kasa", "駅で傘を買いました。", "友達にお金を貸さない。"),
        ("きれい", "山の水は綺麗です。", "明日は友達が来ます。"),
        ("かみ", "姉は髪を切りました。", "机の上に本があります。"),
        ("はし", "長い橋を渡りました。", "弟は決して泣きはしない。"),
        ("かう", "毎朝パンを買います。", "先生はこう言いました。"),
        ("かいました", "毎朝パンを買います。", "海で貝を拾いました。"),
        ("書ける", "母に手紙を書きました。", "壁に絵をかけました。"),
        ("たかかった", "この山はとても高い。", "空に鷹がいます。"),
        ("〜ものの", "本は買ったものの、まだ読んでいない。", "これは書くものの苦心である。"),
    ],
)
def test_an_example_holds_the_very_word_that_was_asked_for(client, publish, query, holds, near_miss):
    publish(holds)
    publish(near_miss)
    assert [each["text"] for each in client.get("/api/v1/sentences", {"q": query}).json()["results"]] == [holds]


def test_examples_in_the_wording_that_was_typed_come_first(client, publish):
    texts = ["昨日の大雨に伴う被害が各地で出ている。", "工事に伴って道が変わる。"]
    for text in texts:
        publish(text)
    assert [each["text"] for each in client.get("/api/v1/sentences", {"q": "〜に伴う"}).json()["results"]] == texts


def test_a_search_for_a_word_in_kana_does_not_find_a_verb_whose_stem_sounds_like_it(client, publish):
    umbrella = publish("駅で傘を買いました。")
    publish("友達にお金を貸しました。")
    hits = client.get("/api/v1/search", {"q": "かさ"}).json()["results"]
    assert [hit["id"] for hit in hits if hit["match"] == "full"] == [umbrella.id]


def test_a_collocation_is_read_in_its_dictionary_form_and_spelled_as_most_pages_do(client, publish):
    for text in ("今朝は友達が来ました。", "遠い町から友達が来た。", "また友達がきた。", "駅で友達と会いました。"):
        publish(text)
    found = client.get("/api/v1/collocations", {"q": "友達"}).json()["results"]
    assert [(each["phrase"], each["reading"], each["count"]) for each in found] == [
        ("友達が来る", "ともだちがくる", 3),
        ("友達と会う", "ともだちとあう", 1),
    ]


def test_a_phrase_is_found_where_a_sentence_is_cut_differently_than_it_is(client, publish):
    text = "ここではきものをぬいでください。"
    publish(text)
    assert [each["text"] for each in client.get("/api/v1/sentences", {"q": "はきものを"}).json()["results"]] == [text]
