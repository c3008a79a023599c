"""Whether, and where, a page has what a query asks for. The index only proposes pages; this decides."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple, Protocol

from analysis.normalise import normalise
from analysis.sentences import Span
from analysis.terms import Terms
from backend.search.query.inflection import INFLECTION_TERMS
from backend.search.query.model import Clause, Form, Forms, Grammar, Pattern, Phrase, Quote, Via
from lexicons.grammar.packing import unpack

_MAX_PLACES = 40
_LIKELY = 0.6
_CONJUGATING = "うくぐすつぬぶむるい"
_INFLECTION = re.compile(f"(?:(?:{'|'.join(INFLECTION_TERMS)}) )*")


class Searchable(Protocol):
    title: str
    title_terms: str
    text: str
    terms: Terms
    grammar: bytes


class Found(NamedTuple):
    places: list[tuple[Span, ...]]
    """The first occurrences in the text, each with one span for every part of a pattern."""
    in_title: bool
    forms: Forms = ()
    is_reworded: bool = False
    """It has the grammar that was asked for, but only in another wording."""


def find(clause: Clause, page: Searchable) -> Found | None:
    match clause:
        case Phrase():
            found = _find_phrase(clause, page)
        case Pattern(parts=parts):
            in_title = any(_chains(parts, Terms(page.title_terms)))
            chains = islice(_chains(parts, page.terms), _MAX_PLACES)
            found = Found([tuple(page.terms.text_spans(page.text, chain)) for chain in chains], in_title)
        case Grammar():
            found = _find_grammar(clause, page)
        case Quote():
            places = islice(_quoted(clause, page.text), _MAX_PLACES)
            found = Found([(span,) for span in places], any(_quoted(clause, page.title)))
    return found if found.places or found.in_title else None


def stretches(
    forms: Iterable[Form], string: str, start: int = 0, end: int | None = None, most: int = _MAX_PLACES
) -> list[Span]:
    """Where the forms stand in stored terms, in order, each with the inflection after it."""
    found = []
    for form in forms:
        needle, position, left = form.needle, start, most
        while (position := string.find(needle, position, end)) >= 0 and left:
            stop = position + len(needle)
            if needle[-2] in _CONJUGATING and (inflection := _INFLECTION.match(string, stop)):
                stop = inflection.end()
            found.append((position, stop - 1))
            position, left = position + len(needle) - 1, left - 1
    return sorted(found)


def _find_phrase(phrase: Phrase, page: Searchable) -> Found:
    in_text = tuple([form for form in phrase.forms if form.is_in(page.terms.string)])
    in_title = tuple([form for form in phrase.forms if form.is_in(page.title_terms)])
    if len(in_text) > 1:  # where a page has 髪, its 上 is not かみ
        likely = _LIKELY * max(form.weight for form in in_text)
        in_text = tuple(form for form in in_text if form.weight >= likely or form.via == Via.TYPED)
    spans = page.terms.text_spans(page.text, stretches(in_text, page.terms.string)) if in_text else []
    if not spans and phrase.literal:
        whole_terms = (span for span in _spans(phrase.literal, page.text) if page.terms.on_boundaries(page.text, *span))
        spans = list(islice(whole_terms, _MAX_PLACES))
    return Found([(span,) for span in spans], bool(in_title), in_text + in_title)


def _find_grammar(grammar: Grammar, page: Searchable) -> Found:
    places, in_title = unpack(page.grammar, grammar.points)
    if grammar.mention and (mentioned := find(grammar.mention, page)):
        return Found(sorted({*places, *mentioned.places}), in_title or mentioned.in_title)
    worded = [place for place in places if _is_worded(grammar.wording, page.text[place[0][0] : place[-1][1]])]
    return Found(worded or places, in_title, is_reworded=bool(places) and not worded)


def _is_worded(pieces: tuple[str, ...], text: str) -> bool:
    """Either end of a piece may change with its neighbour: 〜てしまう is in 読んでしまった."""
    return all((piece[1:-1] if len(piece) > 3 else piece) in text for piece in pieces)


def _chains(parts: tuple[Forms, ...], terms: Terms) -> Iterator[list[Span]]:
    """In each sentence that has them, the parts in order."""
    position = 0
    while first := _next(parts[0], terms.string, position, len(terms.string)):
        _, position = terms.sentence_around(first[0])
        chain = [first]
        for forms in parts[1:]:
            if following := _next(forms, terms.string, chain[-1][1], position):
                chain.append(following)
        if len(chain) == len(parts):
            yield chain


def _next(forms: Forms, string: str, start: int, end: int) -> Span | None:
    nearest: Form | None = None
    position = end
    for form in forms:
        # No further than the best so far, or a rare form would be sought to the page's end for every sentence.
        found = string.find(form.needle, start, min(end, position + len(form.needle)))
        if found >= 0:
            nearest, position = form, found
    return (position, position + len(nearest.needle) - 1) if nearest else None


def _quoted(quote: Quote, text: str) -> Iterator[Span]:
    """Normalising also folds old kanji, which a quote must not."""
    wanted = _kanji_forms(quote.typed)
    return (span for span in _spans(quote.literal, text) if wanted in _kanji_forms(text[slice(*span)]))


def _kanji_forms(text: str) -> str:
    return "".join(character for character in unicodedata.normalize("NFKC", text) if "\u4e00" <= character <= "\u9fff")


def _spans(literal: str, text: str) -> Iterator[Span]:
    normalised = normalise(text)
    position = normalised.text.find(literal)
    while position >= 0:
        yield normalised.original_span(position, position + len(literal))
        position = normalised.text.find(literal, position + len(literal))
