"""Where sentences begin and end."""

import re
from collections.abc import Iterator
from itertools import chain

Span = tuple[int, int]

MAX_SENTENCE_LENGTH = 400
"""Text without full stops is cut here, so that no caller meets an endless sentence."""

_CLOSERS = "」』）)】〉》”’"
_OPEN_ENDED = f"{_CLOSERS}。．｡！？!?"
"""After a full stop, these may belong to the same sentence."""
_QUOTE_GOES_ON = f"[{_CLOSERS}]+(?:と|って|[をがはのにもやで、])"
_END = re.compile(f"[。．｡！？!?]++(?![0-9０-９a-zａ-ｚ]|{_QUOTE_GOES_ON})[{_CLOSERS}]*|。(?![{_CLOSERS}])|\n")
_TRIMMED = re.compile(rf"\S(?:.{{0,{MAX_SENTENCE_LENGTH - 2}}}\S)?")


def sentence_spans(text: str) -> list[Span]:
    """The sentences of `text`, without the white space around them. 「行く。」と言った。 is one."""
    return list(sentences_from(text))


def sentences_from(text: str, start: int = 0, end: int | None = None) -> Iterator[Span]:
    """The same for a stretch of the text, one at a time."""
    end = len(text) if end is None else min(end, len(text))
    for stop in chain(map(re.Match.end, _END.finditer(text, start, end)), [end]):
        yield from map(re.Match.span, _TRIMMED.finditer(text, start, stop))
        start = stop


def sentence_around(text: str, start: int, end: int) -> Span:
    """The sentence, or sentences, that a span lies in. It reads no more of the text than it must."""
    earliest = max(0, start - MAX_SENTENCE_LENGTH)
    begun = text.rfind("\n", earliest, start) + 1 or earliest
    stop = text.rfind("。", begun, start)
    if stop >= 0 and text[stop + 1] not in _OPEN_ENDED:
        begun = stop + 1
    first = None
    for span in sentences_from(text, begun, end + MAX_SENTENCE_LENGTH):
        if span[0] >= end:
            break
        if span[1] > start:
            first = (first or span)[0], span[1]
            if span[1] >= end:
                break
    return first or (start, end)
