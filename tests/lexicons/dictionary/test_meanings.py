import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicons.dictionary.bundled import Edition
from lexicons.dictionary.meanings import interpret, usual_spelling


def tapped(marked):
    """The meanings at the character after the ^."""
    return interpret(marked.replace("^", ""), Edition()).meanings_at(marked.index("^"))


def cases(table):
    return pytest.mark.parametrize(
        ("text", "wanted"), [line.strip().split(" = ") for line in table.strip().split("\n")]
    )


@cases("""
    昨日は泳ぎ^ませんでした。 = 泳ぐ
    会議を^行った。 = 行う
    学校へ^行った。 = 行く
    がっこうへ ^いきました。 = 行く
    ^としょかん = 図書館
    ^としょかんで ほんを よみます。 = 図書館
    ねこは つくえの ^したに います。 = 下
    しんぶんの ^きじを よむ。 = 記事
    かわに ^はしが かかっています。 = 橋
    ｺ^ｰﾋｰを飲む = コーヒー
    ^Tシャツを着る = Ｔシャツ
    猫^は寝る = は
    彼は勇気^のある人です。 = の
    この本は^とても面白い。 = とても
    ^おじいさんは山へ行きました。 = おじいさん
    漢字が^書けます。 = 書く
    こんなの^わかんないよ。 = わかる
    そんな話、^つまんねえよ。 = つまらない
""")
def test_the_sentence_decides_the_entry(text, wanted):
    assert tapped(text)[0].headword == wanted


@cases("""
    宿題を^する。 = to do
    ケーキを^半分食べた。 = half
    三^ヶ月かかる。 = months (period of)
    ^溝に落ちた。 = ditch
    全部食べて^しまった。 = to do completely
    一度食べて^みる。 = to try ...
    駅の^前に店がある。 = in front (of)
    ももたろうは さると ^きじに あいました。 = green pheasant (Phasianus versicolor)
    いぬと ^さるが きました。 = monkey (esp. the Japanese macaque, Macaca fuscata)
    バナナは^三万五千円です。 = 35,000
    静か^な部屋です。 = be
    シンプル^な画面だ。 = be
    そこへ行く^な。 = don't
    星が消えて^いく。 = to continue
    新しい機能を紹介して^いきます。 = to continue
""")
def test_the_sentence_decides_the_sense(text, wanted):
    assert tapped(text)[0].senses[0].glosses[0] == wanted


def test_uchi_that_one_leaves_is_a_house():
    assert "house" in tapped("^うちを出ます。")[0].senses[0].glosses[0]


@cases("""
    弟のうそに腹が^立ちました。 = 腹が立ちました
    この辞書は^役に立たなかった。 = 役に立たなかった
    天気予報に^よると、明日は雨だ。 = によると
    寒い^ので帰る。 = ので
    見つから^ないように隠れた。 = 見つからない
    ^今日は雨です。 = 今日
    すると^お日さまが出ました。 = お日さま
""")
def test_the_sentence_decides_the_span(text, wanted):
    first = tapped(text)[0]
    assert text.replace("^", "")[first.start : first.end] == wanted


def test_an_idiom_is_followed_by_the_word_that_was_tapped():
    assert [each.headword for each in tapped("少し腹が^立った。")[:2]] == ["腹が立つ", "立つ"]


@pytest.mark.parametrize(("text", "chance"), [("見つからない^ように隠れた。", "内容"), ("^今日は雨です。", "今日は")])
def test_a_word_that_neighbours_spell_by_chance_is_not_offered(text, chance):
    assert chance not in [each.headword for each in tapped(text)]


def test_a_homophone_is_offered_beneath():
    assert {"橋", "箸"} <= {each.headword for each in tapped("^はし")}


def test_a_counter_comes_with_its_number():
    counter, number, *_ = tapped("バナナを五^本ください。")
    assert "counter" in counter.senses[0].pos
    assert number.reading == "ご"


@pytest.mark.parametrize(
    ("text", "gloss", "kind"), [("^森さんが来た。", "Mori", "surname"), ("夜、^羽田に着いた。", "Haneda", "place name")]
)
def test_a_name_is_explained_as_a_name(text, gloss, kind):
    [sense, *_] = tapped(text)[0].senses
    assert (sense.glosses, kind in sense.notes) == ((gloss,), True)


@cases("""
    迚も = とても
    此の = この
    為る = する
    御握り = おにぎり
    御飯 = ご飯
    食べる = 食べる
    東京 = 東京
""")
def test_an_index_key_is_shown_as_people_write_it(text, wanted):
    assert usual_spelling(text) == wanted


@given(st.text("食べたていなくですはしとお日三百本1㍿㍻…ｶﾞ \u200b\u0301。\n\x00", max_size=20), st.integers(0, 21))
def test_any_tap_gives_meanings_within_the_text(text, at):
    for meaning in interpret(text, Edition()).meanings_at(at):
        assert 0 <= meaning.start <= meaning.end <= len(text)
        assert meaning.senses
