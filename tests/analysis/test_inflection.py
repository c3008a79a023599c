import pytest

from analysis.inflection import phrases
from analysis.tokens import analyse


@pytest.mark.parametrize(
    ("text", "lemma", "inflections"),
    [
        ("食べませんでした", "食べる", "polite negative past"),
        ("食べさせられた", "食べる", "causative passive-or-potential past"),
        ("読んでいます", "読む", "continuous polite"),
        ("読んで", "読む", "te-form"),
        ("高くなかった", "高い", "negative past"),
        ("書けない", "書く", "potential negative"),
        ("泳いだら", "泳ぐ", "conditional"),
        ("行きましょう", "行く", "polite volitional"),
        ("見せる", "見せる", ""),
    ],
)
def test_a_conjugated_word_is_one_phrase(text, lemma, inflections):
    [phrase] = phrases(analyse(text))
    assert (phrase.head.lemma, phrase.inflections()) == (lemma, inflections.split())


def test_particles_and_the_copula_stay_words_of_their_own():
    text = "猫が見たのは魚です。"
    assert [text[each.start : each.end] for each in phrases(analyse(text))] == "猫 が 見た の は 魚 です 。".split()
