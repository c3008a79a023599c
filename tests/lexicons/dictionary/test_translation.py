import pytest

from lexicons.dictionary.bundled import Edition
from lexicons.dictionary.translation import words_for_english


def for_english(english):
    return [meaning.headword for meaning in words_for_english(english, Edition())]


@pytest.mark.parametrize(
    ("english", "japanese"),
    [
        ("cat", "猫"),
        ("Cats", "猫"),
        ("dog", "犬"),
        ("to eat", "食べる"),
        ("eating", "食べる"),
        ("ate", "食べる"),
        ("hot spring", "温泉"),
        ("part-time worker", "アルバイト"),
        ("father's day", "父の日"),
        ("japan", "日本"),
        ("volcano", "火山"),
        ("delicious", "おいしい"),
    ],
)
def test_the_everyday_word_comes_first_as_people_write_it(english, japanese):
    assert for_english(english)[0] == japanese


@pytest.mark.parametrize("english", ["", "qwzx", "(", "猫", "orgasm"])
def test_what_is_no_gloss_or_an_adult_one_gives_nothing(english):
    assert for_english(english) == []
