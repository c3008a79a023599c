from analysis.documents import read_document
from tests.documents import pdf, shown

FULL_LINE, REST = "夏休みに家族と北海道へ行き、広い牧場で馬に乗ったり牛", "乳を飲んだりしました。"


def test_wrapped_lines_are_joined_and_paragraphs_are_not():
    page = shown("夏休み", 150, 760, 14) + shown(FULL_LINE, 50, 740) + shown(REST, 50, 720) + shown("終わり", 50, 700)
    assert read_document(pdf(page)).text == f"夏休み\n{FULL_LINE}{REST}\n終わり"


def test_a_sentence_runs_over_a_page_break_and_its_number():
    data = pdf(shown(FULL_LINE, 50, 60) + shown("1", 200, 30), shown(REST, 50, 760))
    assert read_document(data).text == FULL_LINE + REST


def test_ruby_is_left_out():
    page = shown("昨日", 50, 700) + shown("とうきょう", 68, 710, 5) + shown("東京へ行きました。", 70, 700)
    assert read_document(pdf(page)).text == "昨日東京へ行きました。"


def test_vertical_writing_is_read_down_the_columns():
    data = pdf(shown(FULL_LINE, 500, 760) + shown(REST, 480, 760), direction="V")
    assert read_document(data).text == FULL_LINE + REST
