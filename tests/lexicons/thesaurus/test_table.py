import pytest

from analysis.normalise import to_simplified
from lexicons.dictionary.translation import gloss_key
from lexicons.thesaurus.table import EVERYDAY_FILE, Language, Thesaurus, save_thesaurus, thesaurus


def test_a_saved_thesaurus_gives_back_its_words_and_weights(tmp_path):
    japanese = [("図書館", ("図書", "館")), ("本", ("本",))]
    tables = {Language.ENGLISH: {"library": [(0, 0.8), (1, 0.2)], "the": []}, Language.CHINESE: {"书": [(1, 1.0)]}}
    save_thesaurus(japanese, tables | {Language.JAPANESE: {}}, tmp_path / "own.npz")
    own = Thesaurus(tmp_path / "own.npz")
    assert own.counterparts("library", Language.ENGLISH) == [("図書館", ("図書", "館"), 0.8), ("本", ("本",), 0.2)]
    assert own.counterparts("书", Language.CHINESE) == [("本", ("本",), 1.0)]
    assert not own.knows("the", Language.ENGLISH)
    assert own.counterparts("library", Language.CHINESE) == []


@pytest.mark.parametrize(("word", "near"), [("寿司", "ご飯"), ("昔話", "民話"), ("携帯", "スマートフォン")])
def test_related_words_share_a_meaning_or_a_subject(word, near):
    assert near in [each.written for each in thesaurus().counterparts(word, Language.JAPANESE)]


def test_a_listed_word_leads_and_what_was_learnt_follows():
    learnt = {each.terms for each in Thesaurus().counterparts("电脑", Language.CHINESE)}
    words = thesaurus().counterparts("电脑", Language.CHINESE)
    assert words[0].written == "パソコン"
    assert learnt <= {each.terms for each in words}
    assert 0.9 < sum(each.weight for each in words) <= 1


def test_each_listed_word_is_written_as_it_is_looked_up():
    rows = [line.split("\t") for line in EVERYDAY_FILE.read_text("utf-8").splitlines()[1:]]
    keys = {Language.CHINESE: to_simplified, Language.ENGLISH: gloss_key}
    assert [word for language, word, _ in rows if keys[language](word) != word] == []
    assert all(1 <= len(japanese.split(" ")) <= 3 for *_, japanese in rows)
