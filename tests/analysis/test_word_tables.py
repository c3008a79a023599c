import pytest

from analysis import word_tables
from analysis.tokens import analyse
from analysis.word_tables import WordTable

TEXT = "昨日は友達と海で泳いだ。今日は友達と図書館で本を読む。"


@pytest.mark.parametrize("slots", [1, 3, word_tables.SLOTS])
def test_each_word_gets_its_own_row_however_many_share_a_slot(monkeypatch, slots):
    monkeypatch.setattr(word_tables, "SLOTS", slots)
    table, analysis = WordTable(lambda word: (word.surface, word.lemma), 2, object), analyse(TEXT)
    expected = [[word.surface, word.lemma] for word in analysis.words]
    assert table.rows(analysis, 2, 9).tolist() == expected[2:9]
    assert table.rows(analysis).tolist() == table.rows(analysis).tolist() == expected


def test_a_word_is_worked_out_once():
    asked = []
    table = WordTable(lambda word: asked.append(word.surface) or [len(word.surface)], 1)
    assert table.rows(analyse("海と海と海")).sum() == table.rows(analyse("海と海と海")).sum() == 5
    assert asked == ["海", "と"]


def test_an_empty_text_has_no_rows():
    assert WordTable(lambda word: [1, 2], 2).rows(analyse("")).shape == (0, 2)
