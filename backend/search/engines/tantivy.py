"""The default engine: Tantivy, in a folder on this machine."""

import errno
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, cast, get_args

import tantivy
from tantivy import Document, Occur, Query

from backend.search.engines import query as tree
from backend.search.engines.contract import FolderEngine, Hit, IndexedPage, SearchUnavailable

_WRITER_MEMORY = 256_000_000
_PASSING_ERRORS = (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.EACCES)
"""No rebuild would mend these."""


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for name in get_args(tree.TermField):
        builder.add_text_field(name, tokenizer_name="whitespace")
    builder.add_text_field("passage", tokenizer_name="whitespace", index_option="freq")
    builder.add_text_field("characters", tokenizer_name="pairs", index_option="basic")
    builder.add_text_field("sites", tokenizer_name="raw", index_option="basic")
    builder.add_integer_field("page", indexed=True, fast=True)
    for name in ("start", *get_args(tree.NumberField)):
        builder.add_integer_field(name, fast=True)
    builder.add_text_field("rating", tokenizer_name="raw", index_option="basic")
    return builder.build()


_SCHEMA = _schema()


class _Opened(NamedTuple):
    commit: tuple[int, int]
    searcher: tantivy.Searcher
    doc_freq: Callable[[str, str], int]
    """The searcher's, with its answers kept."""


class TantivyEngine(FolderEngine):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._meta = folder / "meta.json"
        self._opened: _Opened | None = None

    def create(self) -> None:
        self._folder.mkdir(parents=True)
        tantivy.Index(_SCHEMA, str(self._folder))

    def write(self, entries: Iterable[IndexedPage], removed: Iterable[int]) -> None:
        # Opened anew for each batch: a long-lived Index that takes turns with other writers orphans their files.
        with self._damage_reported():
            index = self._open()
        index.register_tokenizer("pairs", tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.ngram(2, 2)).build())
        writer = index.writer(_WRITER_MEMORY, num_threads=1)
        try:
            for page_id in removed:
                writer.delete_documents_by_term("page", page_id)
            for entry in entries:
                writer.delete_documents_by_term("page", entry.page_id)
                for document in entry.documents():
                    writer.add_document(Document(**document))
            writer.commit()
        finally:
            writer.wait_merging_threads()

    def search(self, node: tree.Node, limit: int, offset: int = 0, order: tree.Order | None = None) -> list[Hit]:
        with self._damage_reported():
            _, searcher, doc_freq = self._searcher()
            node = _without_idle_exclusions(node, doc_freq)
        compiled = _compile(node)
        with self._damage_reported():
            if order:
                direction = tantivy.Order.Desc if order.descending else tantivy.Order.Asc
                ranked = searcher.search(compiled, limit, False, order.field, offset, direction).hits
            else:
                ranked = searcher.search(compiled, limit, count=False, offset=offset).hits
            addresses = [address for _, address in ranked]
            pages = cast(list[int], searcher.fast_field_values("page", addresses))
            starts = cast(list[int], searcher.fast_field_values("start", addresses))
        scores = [0.0 if order else score for score, _ in ranked]
        return list(map(Hit, pages, starts, scores))

    def _open(self) -> tantivy.Index:
        return tantivy.Index.open(str(self._folder))

    def _searcher(self) -> _Opened:
        """Tantivy's own reloading lags by half a second; a commit must be seen by the next search."""
        meta = self._meta.stat()
        commit = meta.st_ino, meta.st_mtime_ns
        if self._opened is None or self._opened.commit != commit:
            searcher = self._open().searcher()
            self._opened = _Opened(commit, searcher, lru_cache(searcher.doc_freq))
        return self._opened

    @contextmanager
    def _damage_reported(self) -> Iterator[None]:
        try:
            yield
        except (KeyboardInterrupt, SystemExit, MemoryError):
            raise
        except BaseException as error:  # a Rust panic is not an Exception
            if any(os.strerror(number) in str(error) for number in _PASSING_ERRORS):  # Tantivy gives only the text
                raise SearchUnavailable(f"The index in {self._folder} cannot be read just now: {error}") from error
            raise self._damaged(error) from error


def _without_idle_exclusions(node: tree.Node, doc_freq: Callable[[str, str], int]) -> tree.Node:
    """Tantivy skips hopeless pages only in a bare union, which then takes half the time."""
    if not isinstance(node, tree.AllOf):
        return node

    def excludes_any(child: tree.Node) -> bool:
        match child:
            case tree.Site(domain):
                return doc_freq("sites", domain) > 0
            case tree.Rated(rating):
                return doc_freq("rating", str(rating)) > 0
        return True

    excluded = tuple(filter(excludes_any, node.excluded))
    return tree.AllOf(node.required, excluded) if excluded or len(node.required) != 1 else node.required[0]


def _compile(node: tree.Node) -> Query:
    match node:
        case tree.Phrase(field, terms, boost):
            # A phrase of one term panics.
            query = _term(field, terms[0]) if len(terms) == 1 else Query.phrase_query(_SCHEMA, field, list(terms))
            return query if boost == 1 else Query.boost_query(query, boost)
        case tree.Passages(terms, boosts):
            options = [_term("passage", term) for term in terms]
            boosted = map(Query.boost_query, options, boosts) if boosts else options
            return Query.boolean_query([(Occur.Should, option) for option in boosted])
        case tree.Characters(text) if len(text) == 1:
            return _filter(Query.regex_query(_SCHEMA, "characters", f"(?s)\\x{{{ord(text):x}}}."))
        case tree.Characters(text):
            pairs = [Query.term_query(_SCHEMA, "characters", pair, "basic") for pair in tree.character_pairs(text)]
            return _filter(Query.boolean_query([(Occur.Must, pair) for pair in pairs]))
        case tree.EveryPage():
            return _filter(Query.range_query(_SCHEMA, "start", tantivy.FieldType.Integer, 0, 0))
        case tree.AnyOf(options):
            return Query.boolean_query([(Occur.Should, _compile(option)) for option in options])
        case tree.AllOf(required, excluded):
            musts = [(Occur.Must, _compile(child)) for child in required]
            return Query.boolean_query(musts + [(Occur.MustNot, _compile(child)) for child in excluded])
        case tree.Between(field, low, high):
            return _filter(Query.range_query(_SCHEMA, field, tantivy.FieldType.Integer, low, high))
        case tree.Site(domain):
            return _filter(Query.term_query(_SCHEMA, "sites", domain, "basic"))
        case tree.Rated(rating):
            return _filter(Query.term_query(_SCHEMA, "rating", str(rating), "basic"))


def _term(field: str, term: str) -> Query:
    return Query.term_query(_SCHEMA, field, term, "freq")


def _filter(query: Query) -> Query:
    return Query.const_score_query(query, 0.0)
