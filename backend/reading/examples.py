"""Example sentences for a word or a grammar pattern."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from analysis.sentences import Span
from analysis.standalone import is_whole, looks_whole
from analysis.tokens import Analysis, analyse
from backend.corpus.audience import Audience
from backend.corpus.gate import Shown
from backend.dictionary.editions import current_edition
from backend.reading.asked_word import asked_word
from backend.reading.reader import annotated, authors_ruby
from backend.search.find import understand
from backend.search.results import Filters
from backend.search.sentences import Sentence, matching_sentences
from lexicons.annotation import AnnotatedSentence
from lexicons.dictionary.bundled import Edition
from lexicons.difficulty import assess

PAGES_SAMPLED = 150
_MAX_READ = 600
MAX_FROM_ONE_PAGE = 5
MAX_FROM_EXCERPTS = 2
"""From a page that may not be shown whole."""


@dataclass(frozen=True)
class Example(AnnotatedSentence):
    highlights: list[Span]
    page: Shown
    start: int


def examples_of(
    query: str,
    audience: Audience,
    *,
    level: int | None = None,
    furigana: str = "all",
    page: int = 1,
    page_size: int = 10,
) -> tuple[list[Example], bool]:
    """One page of examples, shortest first and none harder than `level`, and whether more follow."""
    found = list(islice(_chosen(query, audience, level), (page - 1) * page_size, page * page_size + 1))
    edition = current_edition()
    return [example_from(each, edition, furigana) for each in found[:page_size]], len(found) > page_size


def example_from(sentence: Sentence, edition: Edition, furigana: str) -> Example:
    ruby = authors_ruby(sorted(sentence.page.ruby), (sentence.start, sentence.end))
    own, _ = annotated(sentence.text, edition, furigana, tuple(ruby))
    return Example(**vars(own), highlights=sentence.highlights, page=sentence.page, start=sentence.start)


def shortest_first(sentences: list[Sentence]) -> list[Sentence]:
    in_order = sorted(sentences, key=lambda each: (each.is_reworded, each.end - each.start, each.page.id, each.start))
    return in_order[:_MAX_READ]


def _distinct(sentences: Iterable[Sentence]) -> Iterator[tuple[Sentence, Analysis]]:
    """A change of pronoun, number, particle or ending makes no new sentence."""
    seen: set[tuple[str, ...]] = set()
    for sentence in sentences:
        analysis = analyse(sentence.text)
        gist = tuple(analysis.content_lemmas) or (sentence.text,)
        if gist not in seen:
            seen.add(gist)
            yield sentence, analysis


def _chosen(query: str, audience: Audience, level: int | None) -> Iterator[Sentence]:
    sentences = matching_sentences(query, Filters(audience), pages=PAGES_SAMPLED)
    if level:  # the best pages overall may all be hard ones
        sentences += matching_sentences(query, Filters(audience, levels=frozenset(range(level, 6))), PAGES_SAMPLED)
    word = asked_word(understand(query))
    taken: Counter[int] = Counter()
    for sentence, analysis in _distinct(shortest_first([each for each in sentences if looks_whole(each.text)])):
        page = sentence.page
        has_room = taken[page.id] < (MAX_FROM_EXCERPTS if page.excerpts_only else MAX_FROM_ONE_PAGE)
        if not has_room or not is_whole(analysis) or not page.may_quote(sentence.text):
            continue
        highlights = [span for span in sentence.highlights if not word or word.stands_at(analysis, span)]
        if highlights and (not level or assess(analysis).level >= level):
            taken[page.id] += 1
            yield replace(sentence, highlights=highlights)
