"""A page, cut into parts that a phone can show, with every sentence annotated."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from analysis.furigana.alignment import Ruby
from analysis.sentences import MAX_SENTENCE_LENGTH, Span, sentence_spans
from analysis.tokens import analyse
from backend.corpus.gate import Shown
from backend.dictionary.lookup import Gloss, Glossary
from lexicons.annotation import AnnotatedSentence, AnnotatedWord, annotate_sentence
from lexicons.dictionary.bundled import Edition
from lexicons.dictionary.meanings import Interpretation, Meaning

PART_LENGTH = 1500
"""A part ends with the paragraph that reaches this length, or with a sentence at twice as much."""
EXCERPT_LENGTH = 200
_SENTENCES_CACHED = 2000


class NoSuchPartError(LookupError):
    pass


@dataclass
class GlossedWord(AnnotatedWord):
    gloss: Gloss | None


@dataclass(frozen=True)
class PlacedSentence(AnnotatedSentence):
    start: int
    paragraph: int


@dataclass(frozen=True, slots=True)
class PagePart:
    page: Shown
    part: int
    parts: int
    heading: AnnotatedSentence | None
    sentences: list[PlacedSentence]


def read(
    page: Shown, glossary: Glossary, part: int = 1, furigana: str = "all", at: int | None = None, glosses: bool = False
) -> PagePart:
    """Only the part asked for, or the one that holds the offset `at`, is analysed, however long the page is."""
    parts = [_excerpt(page.text)] if page.excerpts_only else _parts(page.text)
    if at is not None:
        part = max(1, sum(spans[0][0] <= at for spans in parts if spans))
    if not 1 <= part <= len(parts):
        raise NoSuchPartError(part)

    def annotate(text: str, authors: Sequence[Ruby] = ()) -> AnnotatedSentence:
        sentence, meanings = annotated(text, glossary.edition, furigana, tuple(authors), glosses)
        if not glosses:
            return sentence
        pairs = zip(sentence.words, meanings, strict=True)
        return replace(
            sentence, words=[GlossedWord(**vars(word), gloss=glossary.gloss(meaning)) for word, meaning in pairs]
        )

    title = page.title[:MAX_SENTENCE_LENGTH]
    return PagePart(
        page, part, len(parts), annotate(title) if title else None, list(_placed(page, parts[part - 1], annotate))
    )


def authors_ruby(ruby: list[tuple[int, int, str]], span: Span) -> list[Ruby]:
    """What lies within a sentence of a page's sorted ruby, counted from the start of the sentence."""
    start, end = span
    nearby = ruby[bisect_left(ruby, (start,)) : bisect_left(ruby, (end,))]
    within: list[Ruby] = []
    for piece in map(Ruby._make, nearby):
        if (within[-1].end if within else start) <= piece.start < piece.end <= end and piece.reading:
            within.append(piece)
    return [piece.moved(-start) for piece in within]


@lru_cache(maxsize=_SENTENCES_CACHED)
def annotated(
    text: str, edition: Edition, furigana: str, authors: tuple[Ruby, ...], with_meanings: bool = False
) -> tuple[AnnotatedSentence, list[Meaning | None]]:
    """A class opens the same page all at once. What a reader may be told of a word is decided afresh."""
    reading = Interpretation(analyse(text), edition)
    sentence = annotate_sentence(reading, furigana, authors)
    return sentence, [word.candidate and reading.meaning(word.candidate) for word in sentence.words if with_meanings]


def _placed(
    page: Shown, spans: list[Span], annotate: Callable[[str, list[Ruby]], AnnotatedSentence]
) -> Iterator[PlacedSentence]:
    ruby = sorted(page.ruby)
    paragraph = previous_end = 0
    for start, end in spans:
        paragraph += page.text.count("\n", previous_end, start)
        previous_end = end
        sentence = annotate(page.text[start:end], authors_ruby(ruby, (start, end)))
        yield PlacedSentence(**vars(sentence), start=start, paragraph=paragraph)


def _parts(text: str) -> list[list[Span]]:
    parts: list[list[Span]] = [[]]
    for start, end in sentence_spans(text):
        if part := parts[-1]:
            starts_paragraph = "\n" in text[part[-1][1] : start]
            if start - part[0][0] >= (PART_LENGTH if starts_paragraph else 2 * PART_LENGTH):
                parts.append([])
        parts[-1].append((start, end))
    return parts


def _excerpt(text: str) -> list[Span]:
    """The opening sentences, and never more than half of the text: a short page's excerpt must not be the page."""
    limit = min(EXCERPT_LENGTH, len(text) // 2)
    opening = sentence_spans(text[: limit + MAX_SENTENCE_LENGTH])
    whole = [(start, end) for start, end in opening if end <= limit]
    return whole or [(start, limit) for start, _ in opening[:1] if start < limit]
