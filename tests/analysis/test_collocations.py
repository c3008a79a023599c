import pytest

from analysis.collocations import lemma_of, pairs_in
from analysis.tokens import analyse


def phrases_with(word, text):
    pairs = [pair for pair in pairs_in(analyse(text)) if lemma_of(analyse(word)) in pair.lemmas]
    return [text[pair.span[0] : pair.stem_end] + pair.ending for pair in pairs]


@pytest.mark.parametrize(
    ("word", "text", "phrases"),
    [
        ("雨", "昨日は冷たい雨が降りました。", ["冷たい雨", "雨が降る"]),
        ("雨", "雨の日は雨に注意してください。", ["雨の日", "雨に注意する"]),
        ("歩いた", "ゆっくり歩きましょう。", ["ゆっくり歩く"]),
        ("勉強する", "日本語を勉強しています。", ["日本語を勉強する"]),
        ("雨", "昨日雨がやんだ。", ["雨がやむ"]),
        ("背", "背が高くなかった。", ["背が高い"]),
        ("来る", "友達が来ました。", ["友達が来る"]),
        ("携帯電話", "新しい携帯電話を買った。", ["新しい携帯電話", "携帯電話を買う"]),
        ("走る", "速く走った。", ["速く走る"]),
        ("静か", "静かな部屋で寝た。", ["静かな部屋"]),
    ],
)
def test_pairs_come_in_dictionary_form(word, text, phrases):
    assert phrases_with(word, text) == phrases


@pytest.mark.parametrize(
    "text", ["本が読まれている。", "本について話す。", "本のことだ。", "本、読む。", "三本を読む。", "高くない本"]
)
def test_passives_and_grammar_are_no_collocations(text):
    assert phrases_with("本", text) == []
