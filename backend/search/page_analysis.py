"""What search stores about a page, so that no query has to analyse one."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from django.db import transaction
from numpy.typing import NDArray

from analysis.semantic.space import NO_ROW, Vector, frozen_space
from analysis.terms import ANALYSER_VERSION, terms_of
from analysis.word_tables import WordTable
from analysis.words import Word
from backend.corpus.models import Page
from backend.corpus.transitions import replace_analysis
from backend.search.query.headwords import WordTally
from backend.search.stored_examples import pack_examples, whole_sentences
from backend.search.stored_pairs import pack_pairs
from backend.search.vocabulary import record_words
from filters.content import Content
from lexicons.difficulty import SCALE_VERSION, Assessment, assess
from lexicons.grammar.matcher import grammar_in
from lexicons.grammar.packing import catalogue_version, pack
from lexicons.jlpt.coverage import COVERAGE_VERSION, pack_words

_USES_VERSION = 1
"""Raise it when the stored examples or pairs of some text change."""
ANALYSIS_VERSION = f"{ANALYSER_VERSION}-{catalogue_version()}-{SCALE_VERSION}.{COVERAGE_VERSION}.{_USES_VERSION}"
"""A page that was analysed under another is analysed again."""

_TOPIC_UNIT = 127
_SPACE_ROWS = WordTable(lambda word: [frozen_space().row(word.lemma) if word.is_content else NO_ROW], 1, np.int32)


class PageAnalysis(NamedTuple):
    searchable: dict[str, str | bytes]
    """The fields of `Body` that follow from its text."""
    assessment: Assessment


def analyse_page(content: Content) -> PageAnalysis:
    title, text = content.analysis("title"), content.analysis("text")
    terms, grammar, whole = terms_of(text), grammar_in(text), whole_sentences(text)
    title_rows, text_rows = (_SPACE_ROWS.rows(analysis).ravel().tolist() for analysis in (title, text))
    topic = frozen_space().embed_rows(title_rows * 2 + text_rows)
    searchable: dict[str, str | bytes] = {
        "terms": terms.string,
        "term_ends": terms.packed_ends,
        "title_terms": terms_of(title).string + terms_of(content.analysis("author")).string[1:],
        "topic": np.rint(topic * _TOPIC_UNIT).astype(np.int8).tobytes(),
        "grammar": pack(grammar_in(title), grammar),
        "opening_words": pack_words(text),
        "examples": pack_examples(text, whole, grammar),
        "pairs": pack_pairs(text, whole),
        "analyser_version": ANALYSIS_VERSION,
    }
    return PageAnalysis(searchable, assess(text, grammar))


def topic_vectors(packed: Iterable[bytes]) -> Vector:
    """A row of about unit length for each stored `Body.topic`."""
    return np.divide(_topic_codes(packed), _TOPIC_UNIT, dtype=np.float32)


def topic_cosines(packed: Iterable[bytes], direction: Vector) -> Vector:
    return _topic_codes(packed).astype(np.float32).dot(direction / _TOPIC_UNIT)


def _topic_codes(packed: Iterable[bytes]) -> NDArray[np.int8]:
    return np.frombuffer(b"".join(packed), np.int8).reshape(-1, frozen_space().dimensions)


def words_of(content: Content) -> set[Word]:
    return {*content.analysis("title").words, *content.analysis("author").words, *content.analysis("text").words}


def analyse_again(ids: list[int]) -> None:
    """Bring pages up to today's analyser, dictionary, grammar and scale of levels."""
    pages = list(Page.objects.filter(id__in=ids).select_related("body"))
    contents = [page.content() for page in pages]
    analyses = list(map(analyse_page, contents))
    words = WordTally().count(words_of(content) for page, content in zip(pages, contents, strict=True) if page.listed)
    with transaction.atomic():
        for page, (fields, assessment) in zip(pages, analyses, strict=True):
            replace_analysis(page, fields, assessment)
        record_words(words)
