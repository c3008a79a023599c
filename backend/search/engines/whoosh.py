"""Whoosh: pure Python, for a small corpus on a machine where Tantivy cannot be installed."""

import pickle
import struct
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import Any, get_args

from backend.search.engines import query as tree
from backend.search.engines.contract import FolderEngine, Hit, IndexedPage

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # it emits SyntaxWarnings from Python 3.12 on
    from whoosh import analysis, fields, index, query

_NO_SCORE = 1e-9
"""Whoosh takes a constant score of 0 for none given."""
_DAMAGE = (OSError, EOFError, index.IndexError, pickle.UnpicklingError, struct.error)


def _schema() -> fields.Schema:
    spaces = analysis.RegexTokenizer(r"\S+")  # the default analyser drops words of one character
    return fields.Schema(
        **{name: fields.TEXT(spaces) for name in get_args(tree.TermField)},
        **{name: fields.NUMERIC(bits=64, sortable=True) for name in get_args(tree.NumberField)},
        passage=fields.TEXT(spaces, phrase=False),
        characters=fields.KEYWORD(),
        sites=fields.KEYWORD(),
        rating=fields.ID(),
        page=fields.ID(stored=True),
        start=fields.ID(stored=True),
    )


class WhooshEngine(FolderEngine):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._searching = threading.Lock()  # a searcher serves one thread at a time
        self._opened: Any = None

    def create(self) -> None:
        self._folder.mkdir(parents=True)
        index.create_in(self._folder, _schema())

    def write(self, entries: Iterable[IndexedPage], removed: Iterable[int]) -> None:
        with self._damage_reported():
            opened = index.open_dir(self._folder)
        with opened.writer(limitmb=256) as writer, writer.searcher() as before:
            for page_id in removed:
                writer.delete_by_term("page", str(page_id), before)
            for entry in entries:
                writer.delete_by_term("page", str(entry.page_id), before)
                for document in entry.documents():
                    if "characters" in document:
                        document["characters"] = list(tree.character_pairs(entry.characters))
                    writer.add_document(**document | {"page": str(entry.page_id), "start": str(document["start"])})

    def search(self, node: tree.Node, limit: int, offset: int = 0, order: tree.Order | None = None) -> list[Hit]:
        sorting = {"sortedby": order.field, "reverse": order.descending} if order else {}
        with self._searching, self._damage_reported():
            # Its skipping of weak blocks loses hits under boosts, so that is off.
            hits = self._searcher().search(_compile(node), limit=offset + limit, optimize=False, **sorting)[offset:]
            return [Hit(int(hit["page"]), int(hit["start"]), 0.0 if order else hit.score) for hit in hits]

    def _searcher(self) -> Any:
        if self._opened is None or not self._opened.up_to_date():
            self._opened = index.open_dir(self._folder).searcher()
        return self._opened

    @contextmanager
    def _damage_reported(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            raise self._damaged(error) from error


def _compile(node: tree.Node) -> query.Query:
    match node:
        case tree.Phrase(field, (term,), boost):
            return query.Term(field, term, boost)
        case tree.Phrase(field, terms, boost):
            return query.Phrase(field, list(terms), boost=boost)
        case tree.Passages(terms, boosts):
            return query.Or(
                [query.Term("passage", term, boost) for term, boost in zip_longest(terms, boosts, fillvalue=1)]
            )
        case tree.Characters(text) if len(text) == 1:
            return _filter(query.Prefix("characters", text))
        case tree.Characters(text):
            return _filter(query.And([query.Term("characters", pair) for pair in tree.character_pairs(text)]))
        case tree.EveryPage():
            return _filter(query.Term("start", "0"))
        case tree.AnyOf(options):
            return query.Or(list(map(_compile, options)))
        case tree.AllOf(required, excluded):
            wanted = query.And(list(map(_compile, required)))
            return query.AndNot(wanted, _compile(tree.AnyOf(excluded))) if excluded else wanted
        case tree.Between(field, low, high):
            return _filter(query.NumericRange(field, low, high)) if low <= high else query.NullQuery
        case tree.Site(domain):
            return _filter(query.Term("sites", domain))
        case tree.Rated(rating):
            return _filter(query.Term("rating", str(rating)))


def _filter(wrapped: query.Query) -> query.Query:
    return query.ConstantScoreQuery(wrapped, _NO_SCORE)
