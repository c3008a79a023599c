from hypothesis import given
from hypothesis import strategies as st

from analysis.sentences import sentence_spans, sentences_from
from backend.reading.parts import PART_LENGTH, parts_of

PIECES = ["短い文。", "「行く。」と言った。", "\n", "\n\n　", " " * 900, "あ" * 450, "長めの文がここにあります。" * 40]


def sentence_by_sentence(text):
    """Learners' histories hold the numbers of parts, so these must stay."""
    parts = [[]]
    for start, end in sentence_spans(text):
        if part := parts[-1]:
            starts_paragraph = "\n" in text[part[-1][1] : start]
            if start - part[0][0] >= (PART_LENGTH if starts_paragraph else 2 * PART_LENGTH):
                parts.append([])
        parts[-1].append((start, end))
    return parts


@given(st.lists(st.sampled_from(PIECES), min_size=15, max_size=40).map("".join) | st.sampled_from(["", " ", "猫"]))
def test_a_part_ends_with_a_paragraph_or_at_twice_the_length(text):
    assert [list(sentences_from(text, *part)) for part in parts_of(text)] == sentence_by_sentence(text)
