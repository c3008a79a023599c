"""Example sentences for a word or a grammar pattern."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from backend.corpus.audience import Audience
from backend.dictionary.editions import current_edition
from backend.reading.annotating import annotated
from backend.reading.asked_word import asked_word
from backend.search.find import understand
from backend.search.results import Filters
from backend.search.sentences import Match, Sentence, matching_sentences
from lexicons.annotation import AnnotatedSentence

MAX_FROM_ONE_PAGE = 5
MAX_FROM_EXCERPTS = 2
"""From a page that may not be shown whole."""


@dataclass(frozen=True, slots=True)
class Example:
    found: Sentence
    annotated: AnnotatedSentence


def examples_of(
    query: str, audience: Audience, *, level: int | None = None, page: int = 1, page_size: int = 10
) -> tuple[list[Example], bool]:
    """One page of examples, shortest first and none harder than `level`, and whether more follow."""
    found = list(islice(_chosen(query, audience, level), (page - 1) * page_size, page * page_size + 1))
    examples = as_examples([match.sentence for match in found[:page_size]])
    return [
        Example(example.found, replace(example.annotated, **match.assessment._asdict()))  # what it was chosen by
        for example, match in zip(examples, found, strict=False)
    ], len(found) > page_size


def as_examples(sentences: list[Sentence]) -> list[Example]:
    places = [(sentence.page, (sentence.start, sentence.end)) for sentence in sentences]
    return list(map(Example, sentences, annotated(places, current_edition())))


def _chosen(text: str, audience: Audience, level: int | None) -> Iterator[Match]:
    query = understand(text)
    word, gists = asked_word(query), set()
    taken: Counter[int] = Counter()
    for match in matching_sentences(text, query, Filters(audience), level):
        sentence, page = match.sentence, match.sentence.page
        has_room = taken[page.id] < (MAX_FROM_EXCERPTS if page.excerpts_only else MAX_FROM_ONE_PAGE)
        if match.gist in gists or not has_room or not page.may_quote(sentence.text):
            continue
        if highlights := [span for span in sentence.highlights if not word or word.stands_at(sentence.text, span)]:
            taken[page.id] += 1
            gists.add(match.gist)
            yield (
                match
                if highlights == sentence.highlights
                else replace(match, sentence=replace(sentence, highlights=highlights))
            )
