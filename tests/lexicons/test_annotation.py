from dataclasses import astuple

from hypothesis import given
from hypothesis import strategies as st

from analysis.furigana.alignment import Ruby
from lexicons.annotation import annotate, inflections_of
from lexicons.dictionary.bundled import Edition
from lexicons.dictionary.meanings import interpret


def words_in(text, authors=()):
    return annotate([text], Edition(), [[Ruby(*each) for each in authors]])[0].words


def ruby_of(text, shown="all", authors=()):
    return {
        word.text[start:end]: said for word in words_in(text, authors) for start, end, said in word.ruby_shown(shown)
    }


def test_furigana_can_be_limited_to_words_above_a_level():
    text = "学校で経済と哲学を学ぶ。"
    assert list(ruby_of(text, "N5")) == ["経済", "哲学", "学"]
    assert list(ruby_of(text, "N4")) == ["哲学", "学"]
    assert ruby_of(text, "none") == {}


def test_an_easy_word_in_a_hard_spelling_keeps_its_furigana():
    assert ruby_of("沢山の本", "N5") == {"沢山": "たくさん"}


def test_the_authors_ruby_wins_and_stays_at_every_level():
    assert ruby_of("本気で書く", "N1", [(0, 2, "マジ")]) == {"本気": "マジ"}


def test_we_read_the_half_of_a_word_that_the_author_left_bare():
    assert ruby_of("挨拶", "all", [(1, 2, "さつ")]) == {"挨": "あい", "拶": "さつ"}


def test_words_under_one_ruby_stay_apart_if_we_read_them_alike():
    def words(reading):
        return [word.text for word in words_in("毎朝散歩", [(0, 4, reading)])]

    assert words("まいあささんぽ") == ["毎朝", "散歩"]
    assert words("おたのしみ") == ["毎朝散歩"]


def test_a_word_is_what_a_learner_would_look_up():
    text = "バナナを五本たべて、とても腹が立ちました。"
    words = words_in(text)
    assert [word.text for word in words] == ["バナナ", "を", "五本", "たべて", "、", "とても", "腹が立ちました", "。"]
    assert [(word.lemma, word.base) for word in words[3::2]][:2] == [("食べる", "たべる"), ("とても", "とても")]
    assert (words[2].pos, words[2].reading) == ("number", "ごほん")
    assert inflections_of(interpret(text, Edition()).word_at(text.index("腹"))[1]) == ["polite", "past"]


@given(st.text("食べたていなくです三百本1㍿㍻㈱…ｶﾞ \u200b\u0301。", max_size=20), st.integers(0, 18))
def test_words_cover_the_sentence_and_hold_their_ruby(text, at):
    words = words_in(text, [(at, at + 2, "あ")] if at + 2 <= len(text) else [])
    assert "".join(word.text for word in words) == text
    assert all(word.text and 0 <= start < end <= len(word.text) for word in words for start, end, _ in word.ruby)


_SENTENCES = [
    "",
    " ",
    "はし で たべる",
    "雨",
    "3時に",
    "その後",
    "に行った。",
    "読むことは読んだが、",
    "東京",
    "駅まで歩く。",
]


@given(st.lists(st.sampled_from(_SENTENCES), max_size=6))
def test_a_sentence_is_annotated_alike_whatever_it_is_annotated_with(texts):
    def plain(sentences):
        return [(each.text, each.difficulty, list(map(astuple, each.words))) for each in sentences]

    alone = [annotate([text], Edition(), [()])[0] for text in texts]
    assert plain(annotate(texts, Edition(), [()] * len(texts))) == plain(alone)
