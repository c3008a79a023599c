from filters.candidates import candidate_terms
from lexicons.sensitive.matcher import Matcher
from lexicons.sensitive.terms import Term

KNOWN = Matcher([Term("カジノ", "gambling")])


def test_a_word_that_keeps_company_with_a_term_is_suggested_and_everyday_words_are_not():
    harmful = ["今日はカジノでバカラをした。", "今日もバカラ。カジノは楽しい。", "カジノの帰りに傘を買った。"]
    candidates = candidate_terms(harmful, ["今日は晴れです。", "今日は雨です。"], KNOWN)
    assert [(word.text, word.pages, word.beside) for word in candidates] == [("バカラ", 2, ("カジノ",))]


def test_no_confirmed_pages_give_no_candidates():
    assert candidate_terms([], [], KNOWN) == []
