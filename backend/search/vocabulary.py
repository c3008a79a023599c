"""The words of the corpus by their readings, which lets a query in kana or romaji find the kanji."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import reduce
from operator import or_

from django.db import connection

from analysis.sounds import short_sound
from backend.dictionary.editions import japanese_for
from backend.prefixes import starting_with
from backend.search.models import KnownWord
from backend.search.query.headwords import Headword
from backend.search.query.interpretation import interpret
from backend.search.query.model import CorpusWord, Query, Vocabularies
from lexicons.thesaurus.table import Language

# The ORM's upsert cannot add to the stored count.
_ADD = """
    INSERT INTO search_knownword (written, reading, terms, short_sound, conjugates, pages)
    VALUES (%s, %s, %s, %s, %s, %s)
    ON CONFLICT (written, reading, terms) DO UPDATE SET pages = search_knownword.pages + excluded.pages
"""
_SOUNDING_LIKE = """
    SELECT short_sound, written, reading, terms, conjugates,
           pages * (pages + 1.0) / (SELECT sum(pages) + 1 FROM search_knownword WHERE written = word.written) AS likely
    FROM search_knownword word WHERE short_sound IN ({}) ORDER BY likely DESC, id
"""
_MOST_STARTING = 300
_SOUNDS_PER_QUERY = 5_000


def understand(text: str, learners: Language = Language.JAPANESE, only: Language | None = None) -> Query:
    """Read a query with the help of this corpus's words and this installation's dictionary."""
    return interpret(text, Vocabularies(words_that_sound_like, japanese_for), learners, only)


def record_words(pages_by_word: Counter[Headword]) -> None:
    # Sorted, so that two writers take their row locks in the same order.
    rows = [
        (word.written, word.reading, " ".join(word.terms), short_sound(word.reading), word.conjugates, pages)
        for word, pages in sorted(pages_by_word.items())
    ]
    with connection.cursor() as cursor:
        cursor.executemany(_ADD, rows)


def words_starting(written: str, short_sounds: list[str]) -> list[tuple[str, str]]:
    """The spellings and readings of the commonest words that begin with this text, or with one of these sounds."""
    starting = reduce(
        or_, (starting_with("short_sound", key) for key in short_sounds), starting_with("written", written)
    )
    words = KnownWord.objects.filter(starting).order_by("-pages", "id")
    return list(words.values_list("written", "reading")[:_MOST_STARTING])


def words_that_sound_like(short_sounds: Iterable[str]) -> dict[str, list[CorpusWord]]:
    """By `short_sound`, likeliest first.

    A page is matched by its spelling, so a reading counts for less where that spelling is mostly read otherwise: few of
    the pages with 上 say かみ.
    """
    wanted = sorted(set(short_sounds))[:_SOUNDS_PER_QUERY]
    if not wanted:
        return {}
    found = defaultdict(list)
    with connection.cursor() as cursor:
        cursor.execute(_SOUNDING_LIKE.format(",".join(["%s"] * len(wanted))), wanted)
        for key, written, reading, terms, conjugates, pages in cursor.fetchall():
            found[key].append(
                CorpusWord(Headword(written, reading, tuple(terms.split(" ")), bool(conjugates)), float(pages))
            )
    return found
