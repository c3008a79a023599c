"""A page, part by part, with every sentence annotated."""

from bisect import bisect_right
from dataclasses import dataclass

from analysis.sentences import sentences_from
from backend.corpus.gate import Shown
from backend.reading.annotating import TITLE, annotated
from backend.reading.parts import excerpt_of, parts_of
from lexicons.annotation import AnnotatedSentence
from lexicons.dictionary.bundled import Edition


class NoSuchPartError(LookupError):
    pass


@dataclass(frozen=True, slots=True)
class PlacedSentence:
    sentence: AnnotatedSentence
    start: int
    paragraph: int


@dataclass(frozen=True, slots=True)
class PagePart:
    page: Shown
    part: int
    parts: int
    heading: AnnotatedSentence | None
    sentences: list[PlacedSentence]


def read(page: Shown, edition: Edition, part: int = 1, at: int | None = None) -> PagePart:
    """The part asked for, or the one that holds the offset `at`."""
    parts = [(0, 0)] if page.excerpts_only else parts_of(page.text)
    if at is not None:
        part = max(1, bisect_right(parts, (at, len(page.text))))
    if not 1 <= part <= len(parts):
        raise NoSuchPartError(part)
    spans = excerpt_of(page.text) if page.excerpts_only else list(sentences_from(page.text, *parts[part - 1]))
    sentences = annotated([(page, span) for span in [TITLE] * bool(page.title) + spans], edition)
    heading = sentences.pop(0) if page.title else None
    placed, paragraph, previous_end = [], 0, 0
    for sentence, (start, end) in zip(sentences, spans, strict=True):
        paragraph += page.text.count("\n", previous_end, start)
        previous_end = end
        placed.append(PlacedSentence(sentence, start, paragraph))
    return PagePart(page, part, len(parts), heading, placed)
