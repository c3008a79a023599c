from analysis.tokens import analyse
from lexicons.jlpt.coverage import OPENING, Vocabulary, pack_words


def share(text, level=5, **marked):
    return Vocabulary(level, marked).known_share(pack_words(analyse(text)))


def test_each_use_of_a_content_word_counts_and_names_do_not():
    assert share("田中さんの犬と犬と犬が、東京でABCを批判。") == 3 / 4
    assert share("。") == 0


def test_a_mark_overrules_the_lists_in_either_spelling():
    assert share("犬と批判", 犬=False) == 0
    assert share("犬と批判", 批判=True) == 1
    assert share("うなずいた", 頷く=True) == share("うなずいた", うなずく=True) == 1


def test_only_the_opening_counts():
    assert share("犬。" * (OPENING // 2) + "批判。" * 500) == 1
