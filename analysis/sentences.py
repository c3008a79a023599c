"""Where sentences begin and end."""

import re

Span = tuple[int, int]

MAX_SENTENCE_LENGTH = 400
"""Text without full stops is cut here, so that no caller meets an endless sentence."""

_CLOSERS = "」』）)】〉》”’"
_QUOTE_GOES_ON = f"[{_CLOSERS}]+(?:と|って|[をがはのにもやで、])"
_END = re.compile(f"[。．｡！？!?]++(?![0-9０-９a-zａ-ｚ]|{_QUOTE_GOES_ON})[{_CLOSERS}]*|。(?![{_CLOSERS}])|\n")
_TRIMMED = re.compile(rf"\S(?:.{{0,{MAX_SENTENCE_LENGTH - 2}}}\S)?")


def sentence_spans(text: str) -> list[Span]:
    """The sentences of `text`, without the white space around them. 「行く。」と言った。 is one."""
    spans: list[Span] = []
    start = 0
    for end in [*(match.end() for match in _END.finditer(text)), len(text)]:
        spans.extend(match.span() for match in _TRIMMED.finditer(text, start, end))
        start = end
    return spans
