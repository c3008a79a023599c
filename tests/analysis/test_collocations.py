import pytest

from analysis.collocations import lemma_of, pairs_with
from analysis.tokens import analyse


def phrases_with(word, text):
    return [pair.phrase for pair in pairs_with(lemma_of(analyse(word)), analyse(text))]


@pytest.mark.parametrize(
    ("word", "text", "phrases"),
    [
        ("雨", "昨日は冷たい雨が降りました。", ["冷たい雨", "雨が降る"]),
        ("雨", "雨の日は雨に注意してください。", ["雨の日", "雨に注意する"]),
        ("歩いた", "ゆっくり歩きましょう。", ["ゆっくり歩く"]),
        ("勉強する", "日本語を勉強しています。", ["日本語を勉強する"]),
        ("静か", "静かな部屋で寝た。", ["静かな部屋"]),
    ],
)
def test_pairs_come_in_dictionary_form(word, text, phrases):
    assert phrases_with(word, text) == phrases


@pytest.mark.parametrize("text", ["本が読まれている。", "本について話す。", "本のことだ。", "本、読む。"])
def test_passives_and_grammar_are_no_collocations(text):
    assert phrases_with("本", text) == []
