"""Furigana for a text."""

from collections.abc import Iterable, Iterator, Sequence

from analysis.furigana.alignment import Ruby, ruby_in, word_ruby
from analysis.furigana.numerals import is_numeral
from analysis.furigana.quantities import quantity_at
from analysis.furigana.usage import Context, depends_on_neighbours, everyday_reading, usual_reading
from analysis.normalise import Normalised
from analysis.tokens import Analysis
from analysis.words import Word, per_word

_DEPENDS = (Ruby(0, 0, "on its neighbours"),)


def furigana(analysis: Analysis) -> list[Ruby]:
    """Hiragana over every kanji and spoken number that can be read, in order, okurigana left out."""
    return in_original(analysis.normalised, ruby_over(analysis.words))


def in_original(normalised: Normalised, folded: Iterable[Ruby]) -> list[Ruby]:
    """Ruby over the folded text, moved to the characters that it came from."""
    ruby: list[Ruby] = []
    for piece in folded:
        start, end = normalised.original_span(piece.start, piece.end)
        if ruby and start < ruby[-1].end:  # two words from one character, such as ㍿
            ruby[-1] = Ruby(ruby[-1].start, end, ruby[-1].reading + piece.reading)
        else:
            ruby.append(Ruby(start, end, piece.reading))
    return ruby


def ruby_over(words: Sequence[Word]) -> Iterator[Ruby]:
    offset = 0
    for word, ruby in zip(words, ruby_by_word(words), strict=True):
        for piece in ruby:
            yield piece.moved(offset)
        offset += len(word.surface)


def ruby_by_word(words: Sequence[Word]) -> list[tuple[Ruby, ...]]:
    """What starts in each word, counted from its start. A number's ruby may reach over the next words."""
    found = list(map(_fixed_ruby, words))
    for index, ruby in enumerate(found):
        if ruby is _DEPENDS:
            context, offset = Context(words, index), 0
            count, whole = quantity_at(context) or (1, word_ruby(context.word, usual_reading(context)))
            for at in range(index, index + count):
                found[at] = ruby_in(whole, offset, offset := offset + len(words[at].surface))
    return found


@per_word
def _fixed_ruby(word: Word) -> tuple[Ruby, ...]:
    if any(map(is_numeral, (word, *word.parts))) or depends_on_neighbours(word):
        return _DEPENDS
    return word_ruby(word, everyday_reading(word))
