"""Every word that a text might hold, and where.

Sudachi's cuts are right in most sentences, so spans follow them. In a beginner's kana they are often wrong (としょかん
becomes と, しょ and かん), so there a word may start anywhere.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, chain, compress, count, groupby

from analysis.furigana.alignment import Ruby, ruby_in
from analysis.furigana.annotate import ruby_by_word
from analysis.furigana.numerals import is_numeral
from analysis.inflection import endings_of, inflects, may_be_ending
from analysis.scripts import HIRAGANA, KANJI, is_kana
from analysis.tokens import look_up
from analysis.words import Word, per_word
from lexicons.dictionary.bundled import Edition, words_written
from lexicons.dictionary.candidates import (
    RUNS_CACHED,
    Options,
    Words,
    bare_options,
    conjugated,
    first_letters,
    is_mere_count,
    kana_options,
    run_options,
    word_options,
    written,
)

REACH = 15
"""In characters on either side: how far the way that a text is written shows."""

_MOST_WORDS = 8
_PARTS_REACH = 3
_LONGEST_KANA_WORD = 10
_LONGEST_ENDING = 4
_MOST_KANJI_IN_KANA = 0.12
_LEAST_HIRAGANA = 0.35
"""With less, it is loanwords and Latin letters that take the place of kanji, and Sudachi cuts well."""
_HIRAGANA = re.compile(f"[{HIRAGANA} ]")
_HIRAGANA_RUN = re.compile(f"[{HIRAGANA}ー]+")
_KANJI = re.compile(f"[{KANJI}]")
_COMPLETE_ALONE = ("命令形", "意志推量形", "連用形-一般")
_UNFINISHED = ("未然形", "連用形", "仮定形-一般", "語幹")

Proposal = tuple[int, Options, tuple[Ruby, ...]]
"""With the offset at which they stand, and the ruby from there on."""


class Lattice:
    """Offsets refer to the folded text, which `words` cover without gaps."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = tuple(chain.from_iterable(map(_counted_apart, words)))
        surfaces = [word.surface for word in self.words]
        self.text = "".join(surfaces)
        self._kana_runs = list(_kana_runs(self.text))
        self.in_kana = {offset for run, _ in self._kana_runs for offset in run}
        """The offsets of hiragana with hardly any kanji near."""
        self._cuts = list(accumulate(map(len, surfaces), initial=0))
        self._rubies = ruby_by_word(self.words)
        self._numerals = list(compress(count(), map(is_numeral, self.words)))

    def proposals(self, edition: Edition) -> list[Proposal]:
        """Of two that give one span the same entry, the earlier counts. Those without an entry alone make a path."""
        return [*self._numbers(), *self._over_words(edition), *self._loose(edition), *self._over_parts(edition)]

    def _numbers(self) -> Iterator[Proposal]:
        for _, run in groupby(enumerate(self._numerals), lambda each: each[1] - each[0]):
            indexes = [index for _, index in run]
            first, stop = indexes[0], indexes[-1] + 1
            yield self._cuts[first], bare_options(self.words[first:stop], ()), self._ruby_over(first, stop)

    def _over_words(self, edition: Edition) -> Iterator[Proposal]:
        words, phrase_end = self.words, 0
        letters = [*map(first_letters, words[1:]), frozenset()]
        for index, (word, start, ruby, following) in enumerate(zip(words, self._cuts, self._rubies, letters)):  # noqa: B905
            endings = endings_of(words, index) if word.pos[4] != "*" else ()
            options = word_options(edition, word, endings)
            if not (is_ending := index < phrase_end):
                phrase_end = index + 1 + len(endings)
                yield start, options, self._ruby_over(index, phrase_end) if endings else ruby
            if not options.next_letters.isdisjoint(following):
                for longer, stop, endings in _runs(edition, words, index, index + 2):
                    # A word's endings belong to it, unless they start something longer: 行か, なければならない.
                    if not is_ending or stop > phrase_end:
                        yield start, longer, self._ruby_over(index, stop + len(endings))

    def _over_parts(self, edition: Edition) -> Iterator[Proposal]:
        """A compound's parts may be words, alone or with a neighbour."""
        words = self.words
        for index in [index for index, word in enumerate(words) if word.parts]:
            word, previous, following = words[index], words[index - 1], words[index + 1 : index + 2]
            leads_in = index > 0 and previous.pos[0] in ("名詞", "接頭辞")
            leads_in = leads_in and not edition.letters_after(previous.surface).isdisjoint(first_letters(word.parts[0]))
            leads_on = leads_in or any(_after_parts(edition, word) & first_letters(each) for each in following)
            first, stop = index - leads_in, index + 1 + max(_PARTS_REACH * leads_on, len(endings_of(words, index)))
            ruby = self._ruby_over(first, min(stop, len(words)))
            for offset, options, own in _with_parts(edition, words[first:stop], leads_in, ruby):
                yield self._cuts[first] + offset, options, own

    def _loose(self, edition: Edition) -> Iterator[Proposal]:
        text = self.text
        doubtful = [run for run, near in self._kana_runs if len(_HIRAGANA.findall(near)) >= _LEAST_HIRAGANA * len(near)]
        for start in sorted(set[int]().union(*doubtful, *map(self._miscut, self._numerals))):
            for end in range(start + 1, min(start + _LONGEST_KANA_WORD, len(text)) + 1):
                piece = text[start:end]
                for word in conjugated(piece):
                    endings = self._loose_endings([word], end)
                    if endings or (len(piece) > 1 and word.pos[5].startswith(_COMPLETE_ALONE)):
                        options = run_options(edition, (word,), endings, is_loose=True)
                        yield start, options, ruby_in(self._ruby, start, end + len(written(endings)))
                options = kana_options(edition, piece, start in self.in_kana)
                if options.matches:
                    yield start, options, ruby_in(self._ruby, start, end)
                if not options.next_letters:
                    break

    def _miscut(self, numeral: int) -> range:
        """Where a numeral in kana has swallowed the start of a word: するとお日さま is cut at とお, "ten"."""
        return range(*self._cuts[numeral : numeral + 2]) if is_kana(self.words[numeral].surface) else range(0)

    def _loose_endings(self, phrase: list[Word], start: int) -> Words:
        """The longest run of endings that can follow."""
        runs = [
            (ending, *self._loose_endings([*phrase, ending], start + len(ending.surface)))
            for ending in _endings_opening(self.text[start : start + _LONGEST_ENDING])
            if len(phrase) < _MOST_WORDS and inflects(phrase, ending)
        ]
        whole = [run for run in runs if not run[-1].pos[5].startswith(_UNFINISHED)]
        return max(whole, key=lambda run: len(written(run))) if whole else ()

    @cached_property
    def _ruby(self) -> tuple[Ruby, ...]:
        return self._ruby_over(0, len(self.words))

    def _ruby_over(self, first: int, stop: int) -> tuple[Ruby, ...]:
        """Of a run of words, counted from its start."""
        ruby = self._rubies[first]
        for index in range(first + 1, stop):
            for piece in self._rubies[index]:
                ruby += (piece.moved(self._cuts[index] - self._cuts[first]),)
        return ruby


def _runs(edition: Edition, words: Words, first: int, shortest: int) -> Iterator[tuple[Options, int, Words]]:
    """Those from `first` that the dictionary has, each with where it stops and its endings."""
    for stop in range(shortest, min(first + _MOST_WORDS, len(words)) + 1):
        endings = endings_of(words, stop - 1)
        options = run_options(edition, words[first:stop], endings)
        if options.matches:
            yield options, stop, endings
        if stop == len(words) or options.next_letters.isdisjoint(first_letters(words[stop])):
            return


@lru_cache(maxsize=RUNS_CACHED)
def _with_parts(edition: Edition, words: Words, compound: int, ruby: tuple[Ruby, ...]) -> list[Proposal]:
    """`compound` is its index among the words around it."""
    parts = words[compound].parts
    units = (*words[:compound], *parts, *words[compound + 1 :])
    cuts = list(accumulate([len(unit.surface) for unit in units], initial=0))
    found = []
    for first in range(compound + len(parts)):
        if first >= compound and not endings_of(words, compound):
            found.append((first, bare_options(units[first : first + 1], ()), first + 1))
        runs = _runs(edition, units, first, max(first, compound) + 1)
        found += [(first, options, stop + len(endings)) for options, stop, endings in runs]
    return [(cuts[first], options, ruby_in(ruby, cuts[first], cuts[stop])) for first, options, stop in found]


@lru_cache(maxsize=RUNS_CACHED)
def _after_parts(edition: Edition, word: Word) -> frozenset[str]:
    tails = (written(word.parts[first:]) for first in range(len(word.parts)))
    return frozenset().union(*map(edition.letters_after, tails))


@lru_cache(maxsize=50_000)
def _endings_opening(text: str) -> Words:
    """The endings that a text may start with, shortest first."""
    found = [word for word in look_up(text) if word.pos[1] in ("*", "非自立可能", "接続助詞", "副助詞")] if text else []
    own = {(word.lemma, word.pos): word for word in found if may_be_ending(word) and not word.pos[4].startswith("文語")}
    return (*_endings_opening(text[:-1]), *own.values()) if text else ()


def _kana_runs(text: str) -> Iterator[tuple[range, str]]:
    """Those of hiragana with hardly any kanji near, each with the text that is near."""
    marked = _KANJI.sub("\0", text)
    for start, end in map(re.Match.span, _HIRAGANA_RUN.finditer(text)):
        near = marked[start - REACH if start > REACH else 0 : end + REACH]
        if near.count("\0") < _MOST_KANJI_IN_KANA * len(near):
            yield range(start, end), near


@per_word
def _counted_apart(word: Word) -> Words:
    """The number and the counter of a word such as 五本, which Sudachi takes for a place. Any other stays whole."""
    if word.pos[1] == "固有名詞" and any(map(is_mere_count, words_written(word.surface))):
        numbers = [each for each in look_up(word.surface[:-1]) if each.pos[1] == "数詞"]
        counters = [each for each in look_up(word.surface[-1]) if each.pos[2].startswith("助数詞")]
        if numbers and counters:
            return numbers[0], counters[0]
    return (word,)
