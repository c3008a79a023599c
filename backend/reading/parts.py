"""How a page is cut for a phone, and what of it may be shown where its licence forbids the whole."""

import re

from analysis.sentences import MAX_SENTENCE_LENGTH, Span, sentence_spans, sentences_from

PART_LENGTH = 1500
"""A part ends with the paragraph that reaches this length, or with a sentence at twice as much."""
EXCERPT_LENGTH = 200

_LETTER = re.compile(r"\S")
_PARAGRAPH = re.compile(r"\n\s*+(?=\S)")


def parts_of(text: str) -> list[Span]:
    """There is at least one. Only a paragraph that is too long for a part is read, so a novel takes no time."""
    starts = [first.start() if (first := _LETTER.search(text)) else 0]
    while following := _next_part(text, starts[-1]):
        starts.append(following)
    return list(zip(starts, [*starts[1:], len(text)], strict=True))


def excerpt_of(text: str) -> list[Span]:
    """The opening sentences, and never more than half of the text: a short page's excerpt must not be the page."""
    limit = min(EXCERPT_LENGTH, len(text) // 2)
    opening = sentence_spans(text[: limit + MAX_SENTENCE_LENGTH])
    whole = [(start, end) for start, end in opening if end <= limit]
    return whole or [(start, limit) for start, _ in opening[:1] if start < limit]


def _next_part(text: str, start: int) -> int | None:
    least, most = start + PART_LENGTH, start + 2 * PART_LENGTH
    if least >= len(text):
        return None
    if paragraph := _PARAGRAPH.search(text, start + len(text[start:least].rstrip()), most + 1):
        return paragraph.end()
    reach = (letter.start() if (letter := _LETTER.search(text, most)) else most) + 2 * MAX_SENTENCE_LENGTH
    return next((first for first, _ in sentences_from(text, start, reach) if first >= most), None)
