import pytest

from lexicons.jlpt.vocabulary import listed_words


def glosses(spelling):
    return [gloss for word in listed_words() if word.spelling == spelling for gloss in word.glosses]


@pytest.mark.parametrize(
    ("spelling", "kept"),
    [
        ("だらしない", ["slovenly", "loose"]),
        ("はめる", ["to get in", "to insert", "to put on"]),
        ("挑む", ["to challenge", "to contend for"]),
        ("異性", ["the opposite sex"]),
    ],
)
def test_an_everyday_word_loses_only_its_adult_senses(spelling, kept):
    assert glosses(spelling) == kept


def test_a_slang_homophone_of_a_beginners_verb_is_left_out():
    assert "to come" not in glosses("いく")
