import pytest

from analysis.furigana.counters import counted_forms
from analysis.furigana.numerals import read_number


@pytest.mark.parametrize(
    ("reading", "form"),
    [("よじ", "4時"), ("はつか", "20日"), ("ついたち", "1日"), ("じっぷん", "10分"), ("さんぼん", "3本")],
)
def test_a_spoken_counter_gives_its_written_form(reading, form):
    assert counted_forms(reading) == [form]


def test_other_words_give_no_forms():
    assert counted_forms("がっこう") == []


@pytest.mark.parametrize("text", ["", "1.2.3", "abc", ","])
def test_what_is_no_number_has_no_reading(text):
    assert read_number(text) is None


def test_a_number_too_long_to_name_is_spelled_out():
    assert read_number("1" * 5000) == "いち" * 5000
