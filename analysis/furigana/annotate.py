"""Furigana for a text."""

from collections.abc import Iterable, Iterator, Sequence

from analysis.furigana.alignment import Ruby, word_ruby
from analysis.furigana.numerals import is_numeral
from analysis.furigana.quantities import quantity_at
from analysis.furigana.usage import Context, usual_reading
from analysis.scripts import has_kanji
from analysis.tokens import Analysis
from analysis.words import Word, per_word


def furigana(analysis: Analysis) -> list[Ruby]:
    """Hiragana over every kanji and spoken number that can be read, in order, okurigana left out."""
    return in_original(analysis, ruby_over(analysis.words))


def in_original(analysis: Analysis, folded: Iterable[Ruby]) -> list[Ruby]:
    """Ruby over the folded text, moved to the characters that it came from."""
    original_span = analysis.normalised.original_span
    ruby: list[Ruby] = []
    for piece in folded:
        start, end = original_span(piece.start, piece.end)
        if ruby and start < ruby[-1].end:  # two words from one character, such as ㍿
            ruby[-1] = Ruby(ruby[-1].start, end, ruby[-1].reading + piece.reading)
        else:
            ruby.append(Ruby(start, end, piece.reading))
    return ruby


def ruby_over(words: Sequence[Word]) -> Iterator[Ruby]:
    index = offset = 0
    while index < len(words):
        if _is_plain(words[index]):
            offset += len(words[index].surface)
            index += 1
            continue
        context = Context(words, index)
        count, ruby = quantity_at(context) or (1, word_ruby(context.word, usual_reading(context)))
        yield from (piece.moved(offset) for piece in ruby)
        offset += sum(len(word.surface) for word in words[index : index + count])
        index += count


@per_word
def _is_plain(word: Word) -> bool:
    """Kana and punctuation, which are most words, never get ruby."""
    return not (has_kanji(word.surface) or any(map(is_numeral, (word, *word.parts))))
