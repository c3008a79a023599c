import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.furigana.alignment import spoken
from lexicons.dictionary.bundled import Edition
from lexicons.dictionary.meanings import interpret
from lexicons.dictionary.readings import count_compounds


def ruby_of(text):
    return interpret(text, Edition()).ruby


def said(marked):
    """The reading of what stands in brackets."""
    text = re.sub(r"[\[\]]", "", marked)
    return spoken(text, ruby_of(text), marked.index("["), marked.index("]") - 1)


def cases(table):
    return pytest.mark.parametrize(("text", "reading"), [case.split("=") for case in table.split()])


@cases("タイの[方]ですか。=かた 初めての[方]は受付へ。=かた 学校の[方]へ歩く。=ほう 猫の[方]が好きだ。=ほう")
def test_the_reading_follows_the_entry_that_the_sentence_means(text, reading):
    assert said(text) == reading


@cases("猫に[転生]する=てんせい 教会の[礼拝]=れいはい [綿菓子]を買う=わたがし すると[お日さま]が出た=おひさま")
def test_the_dictionary_corrects_a_rare_reading_or_a_wrong_cut(text, reading):
    assert said(text) == reading


@cases("成田から[羽田]まで行く。=はねだ [相模国]の武士=さがみのくに")
def test_a_place_is_read_as_a_place(text, reading):
    assert said(text) == reading


@cases("菓子[会社]=がいしゃ 資料[作り]をする=づくり 牛乳[不足]だ=ぶそく 二、三日[雨]が続いた。=あめ")
def test_a_word_is_read_as_in_other_compounds_only_at_the_end_of_one(text, reading):
    assert said(text) == reading


def test_a_kanji_that_no_word_list_has_gets_its_own_reading():
    assert said("[驫]の字") == "しょう"


def test_the_end_of_a_compound_is_learnt_from_the_majority():
    heads = {"株式": "かぶしき", "保険": "ほけん", "航空": "こうくう", "親子": "おやこ"}
    words = [
        ("会社", "かいしゃ"),
        *heads.items(),
        *((head + "会社", each + "がいしゃ") for head, each in heads.items()),
    ]
    assert count_compounds(words) == ["会社\tがいしゃ"]
    assert count_compounds(words[:-1]) == []


@given(st.text("一二十百万何0123,.・ヶ月日本人方会社羽田閩来行っつ私㍿㍻々のはにた ｶﾞ\u200b\n𠮷", max_size=25))
def test_ruby_is_always_hiragana_over_separate_spans_in_order(text):
    position = 0
    for start, end, reading in ruby_of(text):
        assert position <= start < end <= len(text)
        assert re.fullmatch("[ぁ-ゖー]+", reading)
        position = end
