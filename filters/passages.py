"""A page is judged a passage at a time, so that length neither hides harm nor piles up as harm."""

from analysis.sentences import Span

STRIDE = 100
LENGTH = 2 * STRIDE
"""Passages overlap by half, so any hundred characters lie whole in one of them."""


def passage_spans(text_length: int) -> list[Span]:
    return [(start, min(start + LENGTH, text_length)) for start in range(0, max(1, text_length - STRIDE), STRIDE)]


def passages_at(offset: int) -> range:
    """The numbers of the passages that hold a character. The last may lie past the text's last passage."""
    return range(max(0, offset // STRIDE - 1), offset // STRIDE + 1)
