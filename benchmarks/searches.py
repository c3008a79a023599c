"""Timing each kind of search on a large installation."""

import random
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import tantivy

from analysis.terms import word_terms
from analysis.tokens import analyse
from benchmarks.harness import milliseconds, percentile, read
from tests.installation import Client, Installation

PATTERNS = """ことにする ことがある ている てしまう てください なければならない かもしれない ようになる ために
について という ながら ばかり はずだ わけではない
しか〜ない 〜ば〜ほど たり〜たり から〜まで だけでなく〜も""".split()


def queries_by_kind(data: Path, count: int) -> dict[str, list[str]]:
    """Words are drawn from questions, so common ones come as often as people ask them."""
    chance = random.Random(0)
    questions = [row["query"] for row in chance.sample(read(data / "retrieval/jaquad/queries.jsonl.gz"), 3 * count)]
    words = [
        word for question in questions[count:] for word in analyse(question).words if word.is_content and word.is_known
    ]
    return {
        "words": [word.surface for word in chance.sample(words, count)],
        "readings": [word.reading for word in chance.sample(words, count)],
        "patterns": chance.choices(PATTERNS, k=count),
        "questions": questions[:count],
    }


def time_searches(client: Client, queries: dict[str, list[str]]) -> dict[str, tuple[float, float]]:
    """The median and the 95th percentile of each kind in milliseconds, after one pass to warm the disk cache."""
    for query in {query for each in queries.values() for query in each}:
        client.search(query)
    return {
        kind: _percentiles([milliseconds(partial(client.search, query)) for query in each])
        for kind, each in queries.items()
    }


def time_bare_tantivy(product: Installation, questions: list[str]) -> tuple[float, float]:
    """The top 30 for all of a question's terms, in the same index."""
    with closing(sqlite3.connect(product.folder / "data/yomiba.sqlite3")) as database:
        [(name,)] = database.execute("SELECT name FROM search_generation WHERE active")
    index = tantivy.Index.open(str(product.folder / "data/index" / name))
    searcher, term = index.searcher(), partial(tantivy.Query.term_query, index.schema, "passage", index_option="freq")
    asked = [
        tantivy.Query.boolean_query(
            [(tantivy.Occur.Should, term(each)) for each in word_terms(analyse(question).words)]
        )
        for question in questions
    ]
    times = [milliseconds(partial(searcher.search, query, 30, count=False)) for query in asked * 2]
    return _percentiles(times[len(asked) :])


def _percentiles(times: list[float]) -> tuple[float, float]:
    return round(percentile(times, 0.5), 1), round(percentile(times, 0.95), 1)
