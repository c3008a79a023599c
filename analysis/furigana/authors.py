"""The author's ruby wins: only they know that 本気 is まじ here."""

from collections.abc import Iterator, Sequence

from analysis.furigana.alignment import Ruby
from analysis.scripts import to_hiragana


def beside_authors(ours: Sequence[Ruby], authors: Sequence[Ruby]) -> list[Ruby]:
    """Our ruby for the characters that the author left bare."""
    remaining = list(ours)
    for given in authors:
        remaining = [rest for piece in remaining for rest in _outside(piece, given)]
    return remaining


def divided(authors: Sequence[Ruby], ours: Sequence[Ruby]) -> Iterator[Ruby]:
    """The author's ruby, word by word where we read it the same way, so that each word can be tapped."""
    for given in authors:
        within = [piece for piece in ours if given.start <= piece.start and piece.end <= given.end]
        agrees = within and "".join(piece.reading for piece in within) == given.reading
        yield from within if agrees else [given]


def _outside(piece: Ruby, given: Ruby) -> list[Ruby]:
    if piece.end <= given.start or given.end <= piece.start:
        return [piece]
    said = to_hiragana(given.reading)
    if piece.start == given.start and given.end < piece.end and piece.reading[:-1].startswith(said):
        return [Ruby(given.end, piece.end, piece.reading.removeprefix(said))]
    if piece.end == given.end and piece.start < given.start and piece.reading[1:].endswith(said):
        return [Ruby(piece.start, given.start, piece.reading.removesuffix(said))]
    return []
