"""Every word that a text might hold: each span that the dictionary has, with each entry that it could be.

Sudachi's cuts are right in most sentences, so spans follow them. In a beginner's kana they are often wrong (としょかん
becomes と, しょ and かん), so there a word may start anywhere.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from analysis.furigana.alignment import Ruby, spoken
from analysis.furigana.annotate import ruby_over
from analysis.furigana.numerals import is_numeral
from analysis.inflection import conjugates, inflects
from analysis.scripts import HIRAGANA, KANJI, has_kanji, is_kana, to_hiragana, to_katakana
from analysis.tokens import Analysis, look_up
from analysis.words import Word, per_word
from lexicons.dictionary.bundled import Edition, begins_a_word, words_written
from lexicons.dictionary.entries import Entry

_MOST_WORDS = 8
_LONGEST_KANA_WORD = 10
_LONGEST_ENDING = 4
_SURE_LENGTH = 4
_PARTS_REACH = 3
_REACH = 15
_MOST_KANJI_IN_KANA = 0.12
_RUNS_CACHED = 30_000
_HIRAGANA_RUN = re.compile(f"[{HIRAGANA}ー]+")
_KANJI = re.compile(f"[{KANJI}]")
_MERE_COUNT = re.compile(r"(?:one|two|three|four|five|six|seven|eight|nine|ten|\d+) ")
_LETTERS = re.compile(r"\w")


class Span(NamedTuple):
    """A stretch of the text, taken as one form of a word."""

    start: int
    end: int
    form: str
    """What the dictionary is asked for."""
    via: str
    """How the form was got: "surface", "base", "other" (base), "lemma", "mended" or "script"."""
    words: tuple[Word, ...]
    """Sudachi's, without the endings. None where it knows no such word."""
    endings: tuple[Word, ...] = ()
    is_loose: bool = False
    """Whether it was found without regard to Sudachi's cuts."""

    @property
    def stem_end(self) -> int:
        return self.end - sum(len(ending.surface) for ending in self.endings) if self.endings else self.end


class Candidate(NamedTuple):
    span: Span
    entry: Entry | None
    """None stands for a name, a number, punctuation, or a word that JMdict lacks."""

    @property
    def entry_id(self) -> int | None:
        return self.entry.id if self.entry else None

    def moved(self, by: int) -> "Candidate":
        span = self.span
        return Candidate(Span(span.start + by, span.end + by, *span[2:]), self.entry)


@dataclass(frozen=True, slots=True, eq=False)
class Options:
    """What a run of words may be, wherever it stands. They are shared between texts, and hash by identity."""

    candidates: list[Candidate]
    """As if the run began the text."""
    kanji_stem: int
    """The length of the run without its endings, if that has kanji whose reading can tell entries apart."""


Proposal = tuple[int, Options]
"""With the offset at which they stand."""
_NO_OPTIONS = Options([], 0)


@dataclass(frozen=True)
class Lattice:
    """Offsets refer to the folded text, which `words` cover without gaps."""

    words: Sequence[Word]

    @classmethod
    def of(cls, analysis: Analysis) -> "Lattice":
        return cls([piece for word in analysis.words for piece in _as_count(word) or [word]])

    @cached_property
    def text(self) -> str:
        return "".join(word.surface for word in self.words)

    @cached_property
    def cuts(self) -> list[int]:
        return [0, *accumulate(len(word.surface) for word in self.words)]

    @cached_property
    def ruby(self) -> list[Ruby]:
        """Before the dictionary has had its say."""
        return list(ruby_over(self.words))

    @cached_property
    def in_kana(self) -> set[int]:
        """The offsets of hiragana with hardly any kanji near."""
        offsets: set[int] = set()
        for run in _HIRAGANA_RUN.finditer(self.text):
            near = self.text[max(0, run.start() - _REACH) : run.end() + _REACH]
            if len(_KANJI.findall(near)) < _MOST_KANJI_IN_KANA * len(near):
                offsets.update(range(*run.span()))
        return offsets

    def reading(self, span: Span, ruby: list[Ruby] | None = None) -> str:
        """Of the span's dictionary form, as far as the text shows it: およぐ for 泳いだ."""
        return dictionary_reading(span, self.said(span.start, span.stem_end, ruby))

    def said(self, start: int, end: int, ruby: list[Ruby] | None = None) -> str:
        ruby = self.ruby if ruby is None else ruby
        return spoken(self.text, ruby[bisect_left(ruby, (start,)) : bisect_left(ruby, (end,))], start, end)

    def around(self, span: Span) -> tuple[str, str]:
        """The text just before a span, and just after its stem."""
        return self.text[max(0, span.start - _REACH) : span.start], self.text[span.stem_end : span.stem_end + _REACH]

    def candidates(self, edition: Edition) -> list[Candidate]:
        """In the order of their starts. Those without an entry alone make a path through the text."""
        found: dict[tuple[int, int, int | None], Candidate] = {}
        for start, options in self.proposals(edition):
            for each in options.candidates:
                found.setdefault((start, each.span.end, each.entry_id), each.moved(start))
        in_order = sorted(found.values(), key=lambda candidate: candidate.span.start)
        return on_a_path(in_order, len(self.text))

    def proposals(self, edition: Edition) -> list[Proposal]:
        """Of two that give one span the same entry, the earlier counts."""
        return [
            *self._bare(),
            *self._runs_over(self.words, self.cuts, edition),
            *self._loose(edition),
            *self._runs_over_parts(edition),
        ]

    def _bare(self) -> Iterator[Proposal]:
        """Each of Sudachi's words with its endings, the digits of a number as one, and the parts of a compound."""
        words, index = self.words, 0
        while index < len(words):
            start, stop = self.cuts[index], index + 1
            while stop < len(words) and is_numeral(words[index]) and is_numeral(words[stop]):
                stop += 1
            own, endings = tuple(words[index:stop]), _endings(words, stop - 1)
            index = stop + len(endings)
            yield start, _bare_options(own, endings)
            for part in own[0].parts if len(own) == 1 and not endings else ():
                yield start, _bare_options((part,), ())
                start += len(part.surface)

    def _runs_over(self, words: Sequence[Word], cuts: Sequence[int], edition: Edition) -> Iterator[Proposal]:
        endings = [_endings(words, index) for index in range(len(words))]
        endings_until = 0
        for first, word in enumerate(words):
            is_ending = first < endings_until
            if not is_ending:
                endings_until = first + 1 + len(endings[first])
            if not _may_start(word):
                continue
            run: tuple[Word, ...] = ()
            for last in range(first, min(first + _MOST_WORDS, len(words))):
                run += (words[last],)
                options, goes_on = _run_options(edition, run, endings[last])
                # A word's endings belong to it, unless they start something longer: 行か, なければならない.
                if options.candidates and (not is_ending or last >= endings_until):
                    yield cuts[first], options
                if not goes_on:
                    break

    def _runs_over_parts(self, edition: Edition) -> Iterator[Proposal]:
        """A compound's parts may be words, alone or with a neighbour."""
        for index, word in enumerate(self.words):
            if word.parts:
                first = index - (index > 0 and self.words[index - 1].pos[0] in ("名詞", "接頭辞"))
                after = self.words[index + 1 : index + 1 + max(_PARTS_REACH, len(_endings(self.words, index)))]
                words = [*self.words[first:index], *word.parts, *after]
                cuts = list(accumulate((len(each.surface) for each in words), initial=self.cuts[first]))
                for proposal in self._runs_over(words, cuts, edition):
                    if proposal[0] >= self.cuts[index + 1]:
                        break
                    yield proposal

    def _loose(self, edition: Edition) -> Iterator[Proposal]:
        for start in sorted(self.in_kana | self._miscut()):
            for end in range(start + 1, min(start + _LONGEST_KANA_WORD, len(self.text)) + 1):
                piece = self.text[start:end]
                for word in _conjugated(piece):
                    endings = self._loose_endings([word], end)
                    if endings or (len(piece) > 1 and word.pos[5].startswith(("命令形", "意志推量形", "連用形-一般"))):
                        yield start, _run_options(edition, (word,), endings, is_loose=True)[0]
                options, goes_on = _kana_options(edition, piece, start in self.in_kana)
                yield start, options
                if not goes_on:
                    break

    def _miscut(self) -> set[int]:
        """Where a numeral in kana has swallowed the start of a word: するとお日さま is cut at とお, "ten"."""
        return {
            offset
            for word, start in zip(self.words, self.cuts, strict=False)
            if word.pos[1] == "数詞" and is_kana(word.surface)
            for offset in range(start, start + len(word.surface))
        }

    def _loose_endings(self, phrase: list[Word], start: int) -> tuple[Word, ...]:
        """The longest run of endings that can follow."""
        runs = [
            (ending, *self._loose_endings([*phrase, ending], end))
            for end in range(start + 1, min(start + _LONGEST_ENDING, len(self.text)) + 1)
            for ending in _possible_endings(self.text[start:end])
            if len(phrase) < _MOST_WORDS and inflects(phrase, ending)
        ]
        whole = [run for run in runs if not run[-1].pos[5].startswith(("未然形", "連用形", "仮定形-一般", "語幹"))]
        return max(whole, key=lambda run: sum(len(ending.surface) for ending in run), default=())


def dictionary_reading(span: Span, said: str) -> str:
    """From how its stem is said."""
    if span.via == "surface" or not span.words or (last := span.words[-1]).base == last.surface:
        return said
    if last.pos[4] == "カ行変格" and has_kanji(last.base):
        return said.removesuffix(last.reading) + "くる"
    stem = max(length for length in range(len(last.base) + 1) if last.surface.startswith(last.base[:length]))
    return said.removesuffix(to_hiragana(last.surface[stem:])) + to_hiragana(last.base[stem:])


def on_a_path(candidates: list[Candidate], length: int) -> list[Candidate]:
    """Without those that no run of candidates from the start of the text to its end passes through."""
    passed = spans_on_a_path([candidate.span[:2] for candidate in candidates], length)
    return [candidate for candidate in candidates if candidate.span[:2] in passed]


def spans_on_a_path(spans: list[tuple[int, int]], length: int) -> set[tuple[int, int]]:
    """They come in the order of their starts."""
    reached, leading = {0}, {length}
    for start, end in spans:
        if start in reached:
            reached.add(end)
    for start, end in reversed(spans):
        if end in leading:
            leading.add(start)
    return {span for span in spans if span[0] in reached and span[1] in leading}


@per_word
def _as_count(word: Word) -> list[Word]:
    """The number and the counter of a word such as 五本, which Sudachi takes for a place."""
    entries = words_written(word.surface) if word.pos[1] == "固有名詞" else ()
    if not any(_MERE_COUNT.match(entry.senses[0].glosses[0]) and not entry.is_common for entry in entries):
        return []
    numbers = [each for each in look_up(word.surface[:-1]) if each.pos[1] == "数詞"]
    counters = [each for each in look_up(word.surface[-1]) if each.pos[2].startswith("助数詞")]
    return [numbers[0], counters[0]] if numbers and counters else []


def _endings(words: Sequence[Word], index: int) -> tuple[Word, ...]:
    if words[index].pos[4] == "*":
        return ()
    phrase = [words[index]]
    while index + len(phrase) < len(words) and inflects(phrase, words[index + len(phrase)]):
        phrase.append(words[index + len(phrase)])
    return tuple(phrase[1:])


@per_word
def _may_start(word: Word) -> bool:
    return bool(_LETTERS.search(word.surface)) or word.surface in "%&"


@lru_cache(maxsize=_RUNS_CACHED)
def _bare_options(words: tuple[Word, ...], endings: tuple[Word, ...]) -> Options:
    stem = "".join(word.surface for word in words)
    length = len(stem) + sum(len(ending.surface) for ending in endings)
    return Options([Candidate(Span(0, length, stem, "surface", words, endings), None)], 0)


@lru_cache(maxsize=_RUNS_CACHED)
def _run_options(
    edition: Edition, words: tuple[Word, ...], endings: tuple[Word, ...], is_loose: bool = False
) -> tuple[Options, bool]:
    """Also whether a longer word may start with these."""
    stem = "".join(word.surface for word in words)
    spans = [Span(0, *fields)._replace(is_loose=is_loose) for fields in _inflected(words, endings)]
    goes_on = begins_a_word(stem) or (stem.endswith("ん") and begins_a_word(f"{stem[:-1]}ら"))
    return _listed(edition, spans, stem), goes_on


@lru_cache(maxsize=_RUNS_CACHED)
def _kana_options(edition: Edition, piece: str, in_kana: bool) -> tuple[Options, bool]:
    spans = [Span(0, len(piece), piece, "surface", (), is_loose=True)]
    if len(piece) > 1 and in_kana:
        spans.append(Span(0, len(piece), to_katakana(piece), "script", (), is_loose=True))
    return _listed(edition, spans, piece), begins_a_word(piece) or begins_a_word(to_katakana(piece))


def _listed(edition: Edition, spans: list[Span], stem: str) -> Options:
    entries = edition.find({span.form for span in spans})
    found: dict[tuple[int, int | None], Candidate] = {}
    for span in spans:
        for entry in entries[span.form]:
            if (span.end, entry.id) not in found and _is_possible(span, entry):
                found[span.end, entry.id] = Candidate(span, entry)
    return Options(list(found.values()), len(stem) * has_kanji(stem)) if found else _NO_OPTIONS


def _inflected(words: tuple[Word, ...], endings: tuple[Word, ...]) -> list[tuple[Any, ...]]:
    """The length, form, way, words and endings of each span that these make."""
    last = words[-1]
    stem = "".join(word.surface for word in words[:-1])
    forms = {stem + last.base: ("base", words)}
    forms.setdefault(stem + last.lemma.lower(), ("lemma", words))
    forms.setdefault(_mended(words[:-1]) + last.lemma, ("mended", words))
    if not stem and is_kana(last.base):
        forms.setdefault(to_hiragana(last.base), ("script", words))
    if not stem and conjugates(last):  # 行った is 行く or 行う, and いった is いく, いう or いる
        others = [other for other in _conjugated(last.surface) if other.pos[5] == last.pos[5]]
        forms = {other.base: ("other", (other,)) for other in others if other.base not in forms} | forms
    # With all of the endings, and with fewer, in case an expression starts at one.
    lengths = list(accumulate((len(ending.surface) for ending in endings), initial=len(stem + last.surface)))
    spans = [
        (length, form, *way, endings[:count]) for form, way in forms.items() for count, length in enumerate(lengths)
    ]
    return spans if stem + last.surface in forms else [*spans, (lengths[0], stem + last.surface, "surface", words, ())]


def _mended(words: Sequence[Word]) -> str:
    """With what speech slurs put back: the つまん of つまんねえ is つまら."""
    return "".join(word.surface[:-1] + "ら" if word.pos[5] == "未然形-撥音便" else word.surface for word in words)


@lru_cache(maxsize=50_000)
def _conjugated(surface: str) -> tuple[Word, ...]:
    """The modern verbs and adjectives that have this form."""
    found = [word for word in look_up(surface) if conjugates(word) and not word.pos[4].startswith("文語")]
    return tuple({(word.base, word.pos[4:]): word for word in reversed(found)}.values())


@lru_cache(maxsize=50_000)
def _possible_endings(surface: str) -> tuple[Word, ...]:
    found = [word for word in look_up(surface) if word.pos[1] in ("*", "非自立可能", "接続助詞", "副助詞")]
    return tuple({(word.lemma, word.pos): word for word in found if not word.pos[4].startswith("文語")}.values())


def _is_possible(span: Span, entry: Entry) -> bool:
    """Rules out, cheaply, what the ranking would never choose."""
    if (span.is_loose or span.via == "other") and not entry.is_common and len(span.form) < _SURE_LENGTH:
        return False
    last = span.words[-1] if span.words else None
    if last and is_numeral((span.words[0].parts or span.words)[0]) and not is_numeral(last) and not entry.is_common:
        return not _MERE_COUNT.match(entry.senses[0].glosses[0])  # the counter's own entry says more
    if last and conjugates(last) and span.via != "surface" and (span.endings or last.surface != last.base):
        return entry.conjugates
    if last and len(span.words) == 1 and last.pos[0] in ("助詞", "助動詞"):
        return entry.is_common or entry.is_grammar
    return True
