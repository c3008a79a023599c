from hypothesis import given
from hypothesis import strategies as st

from analysis.sentences import sentence_around, sentence_spans


@given(st.text("あい。！」と\n 1?", max_size=30), st.data())
def test_the_sentence_around_a_character_is_the_one_that_the_whole_text_has_there(text, data):
    for start, end in sentence_spans(text):
        at = data.draw(st.integers(start, end - 1))
        assert sentence_around(text, at, at + 1) == (start, end)
