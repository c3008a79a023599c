import pytest
from django.core.management import call_command

from backend.dictionary.lookup import look_up

pytestmark = pytest.mark.django_db


def found(text, at=0):
    return [(match.definition.headword, match.definition.reading) for match in look_up(text, at).entries]


@pytest.mark.parametrize(
    ("text", "at", "entry"),
    [
        ("昨日は泳ぎませんでした。", 7, ("泳ぐ", "およぐ")),
        ("友達が来なかった。", 3, ("来る", "くる")),
        ("会議を行った。", 3, ("行う", "おこなう")),
        ("学校へ行った。", 3, ("行く", "いく")),
        ("としょかん", 0, ("図書館", "としょかん")),
        ("ｺｰﾋｰを飲む", 1, ("コーヒー", "コーヒー")),
        ("美味しかった", 0, ("おいしい", "おいしい")),
    ],
)
def test_a_word_is_found_as_it_stands_without_an_import(text, at, entry):
    assert found(text, at)[0] == entry


def test_a_particle_is_not_taken_for_a_noun_that_sounds_like_it():
    assert found("猫は寝る", 1) == [("は", "は")]


def test_an_unlisted_compound_is_explained_by_its_parts():
    assert found("研究者")[0] == ("研究", "けんきゅう")


def test_an_idiom_comes_before_its_word(import_jmdict):
    import_jmdict()
    idiom, word, *_ = look_up("少し腹が立った。", 4).entries
    assert (idiom.definition.headword, idiom.start, word.definition.headword) == ("腹が立つ", 2, "立つ")


def test_an_idiom_that_is_read_otherwise_is_left_out(import_jmdict):
    import_jmdict()
    assert ("今日は", "こんにちは") not in found("今日は雨です。")


def test_jmdict_replaces_the_short_gloss_and_keeps_the_level(import_jmdict):
    import_jmdict()
    [(cat, _, _)] = look_up("猫").entries
    assert (cat.source, cat.level, cat.senses[0]["glosses"]) == ("jmdict", 5, ["cat", "feline"])


def test_a_word_that_the_lexicon_blocks_is_not_defined(import_jmdict, tmp_path):
    import_jmdict()
    assert found("恐竜")
    (tmp_path / "terms.txt").write_text("恐竜\n", encoding="utf-8")
    call_command("import_lexicon", tmp_path / "terms.txt", category="violence")
    assert found("恐竜") == []


def test_a_particle_that_sudachi_cuts_in_two_is_found_whole():
    assert found("寒いので帰る", 2)[0] == ("ので", "ので")
