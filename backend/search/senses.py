"""An ambiguous query's results, grouped by what the word means in each."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from analysis.scripts import has_kanji
from analysis.semantic.space import frozen_space, unit
from analysis.terms import compounds_in
from backend.search.find import sample
from backend.search.page_analysis import topic_vectors
from backend.search.query.matching import stretches
from backend.search.ranking.senses import cluster, telling_words
from backend.search.results import Filters, Result
from lexicons.dictionary.meanings import usual_spelling

_RESULTS = 40
_MAX_SENSES = 6
_FEWEST_CLUSTERED = 4
_CONTEXT = 120
"""In characters of terms."""
_KEYWORDS = 4
_AFFIXES = "御達的等第"
"""These are often beside a word in kana, and so seem to stand alone."""


@dataclass(frozen=True, slots=True)
class SenseGroup:
    written: str
    keywords: list[str]
    results: list[Result]


def senses(text: str, filters: Filters) -> list[SenseGroup]:
    """By spelling where a reading has several (はし: 橋, 箸), and otherwise by the words around each match."""
    query, results = sample(text, filters, _RESULTS)
    if not results:
        return []
    asked = {*query.lemmas, *(term for found in results[0].found for form in found.forms for term in form.terms)}
    contexts = [[word for word in _context(result) if word not in asked] for result in results]
    by_spelling = defaultdict(list)
    for index, result in enumerate(results):
        by_spelling[_written(result, text)].append(index)
    groups = sorted(by_spelling.values(), key=len, reverse=True)
    if len(groups) == 1 and len(results) >= _FEWEST_CLUSTERED:
        near = frozen_space().embed_each(contexts)
        groups = cluster(unit(near + topic_vectors(result.page.topic for result in results)))
    groups = groups[:_MAX_SENSES]
    return [
        _sense([results[index] for index in members], words, text)
        for members, words in zip(groups, telling_words(contexts, groups, _KEYWORDS), strict=True)
    ]


def _sense(results: list[Result], keys: list[str], typed: str) -> SenseGroup:
    """Most index keys are spelled as the pages write them, and need no dictionary."""
    keywords = [key if any(key in each.page.text for each in results) else usual_spelling(key) for key in keys]
    return SenseGroup(_written(results[0], typed), keywords, results)


def _written(result: Result, typed: str) -> str:
    forms = result.found[0].forms
    return forms[0].written if forms else typed


def _context(result: Result) -> list[str]:
    """The nouns around its first matches, each once."""
    string = result.page.terms.string
    firsts = [place for found in result.found for place in stretches(found.forms[:1], string, most=2)] or [(0, 0)]
    around = "".join(string[max(0, start - _CONTEXT) : end + _CONTEXT] + "\n" for start, end in firsts)
    return list(dict.fromkeys(chain.from_iterable(map(_words_of, compounds_in(around)))))


@lru_cache(maxsize=50_000)
def _words_of(compound: str) -> list[str]:
    """Its terms, joined where the latent space knows them so: 掲示板. A lone kanji in a longer run is an affix."""
    terms, words, space = compound.split(), [], frozen_space()
    while len(terms) > 1:
        count = 3 if "".join(terms[:3]) in space else 2 if terms[0] + terms[1] in space else 1
        words.append("".join(terms[:count]))
        del terms[:count]
    words += terms
    is_lone_kanji = len(words) == 1 and has_kanji(words[0]) and words[0] not in _AFFIXES
    return [word for word in words if word in space and (len(word) > 1 or is_lone_kanji)]
