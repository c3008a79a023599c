"""The sentence in which a word was saved."""

import json
from dataclasses import dataclass
from functools import lru_cache

from analysis.furigana.alignment import Ruby
from analysis.sentences import Span
from backend.accounts.library import WithPage
from backend.accounts.models import KeptWord
from backend.accounts.words import holds
from backend.corpus.gate import Shown
from backend.reading.annotating import authors_ruby
from lexicons.annotation import placed, words_of
from lexicons.dictionary.bundled import Edition
from lexicons.dictionary.meanings import interpret


@dataclass(frozen=True, slots=True)
class SavedSentence:
    text: str
    ruby: list[Ruby]
    highlights: list[Span]
    page: Shown
    start: int | None


def saved_sentence(entry: WithPage[KeptWord], edition: Edition) -> SavedSentence | None:
    text, page = entry.row.sentence, entry.page
    if page is None or not holds(page, text):
        return None
    start = page.text.find(text)
    authors = authors_ruby(_sorted_ruby(page.ruby_json), (start, start + len(text))) if start >= 0 else []
    reading = interpret(text, edition)
    word = reading.meaning_of(entry.row.spelling, entry.row.entry)
    ruby = [piece.moved(at) for at, each in placed(words_of(reading, authors)) for piece in each.ruby]
    return SavedSentence(text, ruby, [(word.start, word.end)] if word else [], page, start if start >= 0 else None)


@lru_cache(maxsize=8)
def _sorted_ruby(ruby_json: str) -> list[tuple[int, int, str]]:
    """A novel has thousands, and an export may hold thousands of words from it."""
    return sorted(map(tuple, json.loads(ruby_json)))
