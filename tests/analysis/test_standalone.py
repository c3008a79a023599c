import pytest

from analysis.standalone import is_whole, looks_whole
from analysis.tokens import analyse


def stands_alone(text):
    return looks_whole(text) and is_whole(analyse(text).words)


@pytest.mark.parametrize(
    "text", ["雨が降っています。", "傘を持っていますか？", "「雨だ」と母が言った。", "窓を閉めてください。"]
)
def test_a_whole_sentence_stands_alone(text):
    assert stands_alone(text)


@pytest.mark.parametrize(
    "text",
    [
        "雨の日の過ごし方",
        "今日の天気は雨のち曇り。",
        "雨だ。",
        "「雨が降ってきたよ。",
        "と言って雨の中を帰った。",
        "雨が降っていたので。",
        "雨量は https://a.example/ にある。",
        "雨が降つてゐるやうだ。",
    ],
)
def test_headings_fragments_addresses_and_old_spelling_do_not(text):
    assert not stands_alone(text)
