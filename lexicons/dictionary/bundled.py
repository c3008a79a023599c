"""JMdict, JMnedict and KANJIDIC2, read in place from the `jamdict-data` package: nothing has to be built first."""

import re
import sqlite3
import sys
import threading
from collections.abc import Collection
from functools import cache, lru_cache
from pathlib import Path
from string import capwords
from typing import Any, NamedTuple

import orjson
from jamdict_data import JAMDICT_DB_PATH

from analysis.normalise import normal_form
from lexicons.dictionary.entries import UNCOMMON, Entry, Form, Sense, Source, rank_of

_LAST_CHARACTER = "\U0010ffff"
_TO_WIDE = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)}
_ASCII = re.compile("[!-~]")
_reading = threading.Lock()


def _texts(key: str, *tables: str) -> str:
    rows = " UNION ALL ".join(f"SELECT text FROM {table} WHERE {key} = own.id" for table in tables)
    return f"(SELECT json_group_array(text) FROM ({rows}))"


def _rows_of_entry(table: str, *columns: str) -> str:
    return f"(SELECT json_group_array(json_array({', '.join(columns)})) FROM {table} own WHERE idseq = ?1)"


_WORD = "SELECT " + ", ".join(
    [
        _rows_of_entry("Kanji", "text", _texts("kid", "KJI", "KJP")),
        _rows_of_entry("Kana", "text", _texts("kid", "KNI", "KNP"), _texts("kid", "KNR")),
        _rows_of_entry(
            "Sense",
            _texts("sid", "SenseGloss"),
            _texts("sid", "pos"),
            _texts("sid", "misc", "field", "dialect", "SenseInfo"),
            _texts("sid", "stagk", "stagr"),
        ),
    ]
)
_NAME = "SELECT " + ", ".join(
    [
        _rows_of_entry("NEKanji", "text"),
        _rows_of_entry("NEKana", "text"),
        _rows_of_entry("NETranslation", _texts("tid", "NETransGloss"), _texts("tid", "NETransType")),
    ]
)
_LETTERS_AFTER = " UNION ".join(
    f"SELECT substr(text, length(?1) + 1, 1) FROM {table} WHERE text > ?1 AND text < ?2" for table in ("Kana", "Kanji")
)
_NO_LETTERS: frozenset[str] = frozenset()
_NAME_KINDS = {
    "place": "place name",
    "surname": "surname",
    "fem": "given name",
    "masc": "given name",
    "given": "given name",
    "person": "person",
    "station": "station",
    "organization": "organisation",
    "company": "company",
    "work": "title of a work",
    "product": "product",
}


class Kanji(NamedTuple):
    character: str
    meanings: list[str]
    on: list[str]
    kun: list[str]
    """A dot comes before the okurigana: た.べる."""
    strokes: int


class Edition:
    """The bundled edition of JMdict. A newer one overrides these methods."""

    name = "bundled"

    def find(self, forms: Collection[str]) -> dict[str, tuple[Entry, ...]]:
        """The entries that have each folded spelling or reading."""
        return {form: words_written(form) for form in forms}

    def letters_after(self, text: str) -> frozenset[str]:
        """Those that follow this folded text in the longer spellings and readings that start with it."""
        return _letters_after(text)

    def entry(self, id: int) -> Entry | None:
        return word(id) or name(id)

    def glossed(self, english: str) -> list[Entry]:
        """Those with a gloss that may be `english`, but for capitals, a hyphen, an article, a "to" or a remark."""
        variants = {english, english.capitalize(), capwords(english), english.upper(), english.replace(" ", "-")}
        variants |= {f"{english[:at]}-{english[at + 1 :]}" for at, letter in enumerate(english) if letter == " "}
        variants |= {f"{leading} {english}" for leading in ("to", "to be", "the", "a")}
        query = """
            SELECT idseq FROM SenseGloss JOIN Sense ON sid = id
            WHERE text = ?1 OR text BETWEEN ?1 || ' (' AND ?1 || ' )'
        """
        return _words({id for variant in variants for (id,) in _select(query, variant)})


@lru_cache(maxsize=50_000)
def _letters_after(text: str) -> frozenset[str]:
    rows = [row for each in _unfolded(text) for row in _select(_LETTERS_AFTER, each, each + _LAST_CHARACTER)]
    return frozenset(map(sys.intern, normal_form("".join([letter for (letter,) in rows])))) if rows else _NO_LETTERS


@lru_cache(maxsize=50_000)
def words_written(form: str) -> tuple[Entry, ...]:
    query = "SELECT idseq FROM Kanji WHERE text = ?1 UNION SELECT idseq FROM Kana WHERE text = ?1"
    return tuple(_words({id for each in _unfolded(form) for (id,) in _select(query, each)}))


@lru_cache(maxsize=20_000)
def names_written(form: str) -> tuple[Entry, ...]:
    """Kana finds only the names that have no kanji: さとう could be any of dozens."""
    query = """
        SELECT idseq FROM NEKanji WHERE text = ?1 UNION
        SELECT idseq FROM NEKana own WHERE text = ?1 AND NOT EXISTS (SELECT 1 FROM NEKanji WHERE idseq = own.idseq)
    """
    return tuple(filter(None, (name(id) for each in _unfolded(form) for (id,) in _select(query, each))))


@lru_cache(maxsize=30_000)
def word(id: int) -> Entry | None:
    spellings, readings, senses = _columns(_WORD, id)
    if not readings:
        return None
    return Entry(
        id,
        tuple(Form(text, tuple(tags)) for text, tags in spellings),
        tuple(Form(text, tuple(tags), tuple(only)) for text, tags, only in readings),
        tuple(Sense(number, tuple(own), *map(_tags, tags)) for number, (own, *tags) in enumerate(senses, start=1)),
    )


def name(id: int) -> Entry | None:
    spellings, readings, translations = _columns(_NAME, id)
    if not readings:
        return None
    senses = tuple(
        Sense(number, tuple(glosses), ("name",), tuple(dict.fromkeys(filter(None, map(_NAME_KINDS.get, kinds)))))
        for number, (glosses, kinds) in enumerate(translations, start=1)
    )
    return Entry(
        id,
        tuple(Form(text) for (text,) in spellings),
        tuple(Form(text) for (text,) in readings),
        senses,
        Source.JMNEDICT,
    )


@lru_cache(maxsize=5_000)
def kanji(character: str) -> Kanji | None:
    for id, strokes in _select("SELECT id, stroke_count FROM character WHERE literal = ?", character):
        tables = [("meaning", "m_lang", ""), ("reading", "r_type", "ja_on"), ("reading", "r_type", "ja_kun")]
        meanings, on, kun = (orjson.loads(_kanji_values(*table).get(id, "[]")) for table in tables)
        return Kanji(character, meanings, on, kun, strokes)
    return None


@cache
def _kanji_values(table: str, column: str, kind: str) -> dict[int, str]:
    """As JSON, by character. Read once, because the package has no index from a character to its rows."""
    rows = f"{table} JOIN rm_group ON gid = id WHERE {column} = ?"
    return dict(_select(f"SELECT cid, json_group_array(value) FROM {rows} GROUP BY cid", kind))


def common_ids() -> list[int]:
    """Of the entries that are on a list of common words."""
    listed = "SELECT idseq, {0}.text FROM {0} JOIN {1} ON kid = id"
    rows = _select(f"{listed.format('KJP', 'Kanji')} UNION {listed.format('KNP', 'Kana')}")
    return sorted({id for id, tag in rows if rank_of((tag,)) < UNCOMMON})


def all_spellings() -> list[tuple[str, str]]:
    """Each spelling with kanji, and the first reading of its entry."""
    return _select(
        "SELECT text, (SELECT text FROM Kana WHERE idseq = own.idseq ORDER BY id) FROM Kanji own ORDER BY id"
    )


def _tags(texts: list[str]) -> tuple[str, ...]:
    """They recur from entry to entry, and are long."""
    return tuple(map(sys.intern, texts))


def _words(ids: Collection[int]) -> list[Entry]:
    return list(filter(None, map(word, sorted(ids))))


def _unfolded(text: str) -> set[str]:
    """JMdict writes letters and digits at full width: Ｔシャツ, １つ."""
    if not _ASCII.search(text):
        return {text}
    return {each.translate(_TO_WIDE) for each in (text, text.upper(), text.capitalize())}


def _columns(query: str, id: int) -> list[Any]:
    return list(map(orjson.loads, _select(query, id)[0]))


def _select(query: str, *parameters: object) -> list[Any]:
    with _reading:
        return _connection().execute(query, parameters).fetchall()


@cache
def _connection() -> sqlite3.Connection:
    connection = sqlite3.connect(f"{Path(JAMDICT_DB_PATH).as_uri()}?immutable=1", uri=True, check_same_thread=False)
    connection.execute(f"PRAGMA mmap_size = {2**30}")
    return connection
