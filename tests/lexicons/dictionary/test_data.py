"""The files that ship beside the code, and the recipe that learns from marked sentences."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexicons.dictionary import bundled, marks
from lexicons.dictionary.chinese import all_glosses, false_friend
from lexicons.dictionary.training import learn_paths, learn_senses
from lexicons.dictionary.weights import Weights, code, keys_of


def key(head, tail):
    return keys_of([code(str(head))], [code(tail)]).item()


def test_every_chinese_gloss_belongs_to_a_sense_of_jmdict():
    glossed = list(all_glosses())
    assert len({id for id, _, _ in glossed}) > 8000
    assert [id for id, number, glosses in glossed if number > len(bundled.word(id).senses) or not all(glosses)] == []


@pytest.mark.parametrize("spelling", ["手紙", "汽車", "勉強", "大丈夫", "愛人", "新聞", "怪我"])
def test_a_false_friend_has_a_warning(spelling):
    assert any(map(false_friend, bundled.words_written(spelling)))


def test_each_mark_of_the_own_examples_names_one_entry_and_a_sense_of_it():
    for marked in marks.own_examples():
        for mark in marked.marks:
            [entry] = mark.entries
            assert (mark.sense or 1) <= len(entry.senses), marked.text


def test_marks_follow_their_words_into_kana():
    text, found = marks.in_kana(marks.marked_by_kanji("箸でご飯を食べます。"), spaced=True)
    assert text == "はしで ごはんを たべます。"
    assert [text[mark.start : mark.end] for mark in found] == ["はし", "ごはん", "たべます"]


def test_a_translation_tells_the_sense():
    [(_, [mark])] = marks.with_senses([(marks.marked_by_kanji("これは彼です。"), "This is my boyfriend.")])
    assert mark.entries[0].senses[mark.sense - 1].glosses == ("boyfriend",)


def test_training_learns_the_neighbour_that_tells_homophones_apart():
    texts = [marks.marked_by_kanji(text) for text in ("橋を渡る。", "箸で食べる。")] * 2
    bridge, chopsticks = (text.marks[0].entries[0].id for text in texts[:2])
    weights = learn_paths([marks.in_kana(text, spaced=True) for text in texts])
    assert weights[key(bridge, ">を")] > 0 > weights[key(chopsticks, ">を")]


def test_training_learns_the_neighbour_that_tells_senses_apart():
    text, [mark] = marks.marked_by_kanji("わたしの彼")
    weights = learn_senses([([marks.MarkedText(text, [mark._replace(sense=2)])] * 3, 1)])
    assert weights[key(f"{mark.entries[0].id}.2", "<の")] > 0


@given(
    st.dictionaries(st.integers(0, 2**64 - 2) | st.integers(0, 9), st.integers(-999, 999)), st.lists(st.integers(0, 20))
)
@settings(max_examples=20)
def test_a_weight_is_found_under_its_own_key_alone(stored, others):
    weights = Weights(np.array(list(stored), np.uint64), list(stored.values()))
    asked = [*stored, *others, 2**64 - 1]
    assert weights.of(np.array(asked, np.uint64)).tolist() == [stored.get(key, 0) for key in asked]
