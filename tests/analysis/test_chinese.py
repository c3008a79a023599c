from hypothesis import given
from hypothesis import strategies as st

from analysis.chinese import is_chinese, segment


def test_words_are_cut_and_classed():
    words = segment("小明在北京大学学习汉语。")
    assert [word.text for word in words if word.is_content] == ["小明", "北京大学", "学习", "汉语"]
    assert {"小明", "北京大学"} <= {word.text for word in words if word.is_name}


@given(st.text(st.sampled_from("我们学习汉语𠮷 \r\n\0a1。\ud800")))
def test_words_cover_the_text_without_gaps(text):
    assert "".join(text[word.start : word.end] for word in segment(text)) == text


def test_kana_tell_japanese_from_chinese():
    assert is_chinese("我们在图书馆学习汉语。")
    assert not is_chinese("国立国会図書館関西館の開館時間")
    assert not is_chinese("Plain English")
