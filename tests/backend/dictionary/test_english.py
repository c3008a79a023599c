import pytest

from backend.dictionary.english import japanese_for

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("english", "japanese"),
    [
        ("cat", "猫"),
        ("Cats", "猫"),
        ("to eat", "食べる"),
        ("eating", "食べる"),
        ("hot spring", "温泉"),
        ("children", "子供達"),
    ],
)
def test_the_everyday_word_comes_first_without_an_import(english, japanese):
    assert japanese_for(english)[0] == japanese


@pytest.mark.parametrize("english", ["", "qwzx", "(", "猫"])
def test_what_is_no_gloss_gives_nothing(english):
    assert japanese_for(english) == []
