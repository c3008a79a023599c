from dataclasses import dataclass

from analysis.words import Word

_REACH = 6


@dataclass(frozen=True, slots=True)
class Context:
    """One word among its neighbours."""

    words: list[Word]
    index: int

    @property
    def word(self) -> Word:
        return self.words[self.index]

    @property
    def previous(self) -> Word | None:
        return self.words[self.index - 1] if self.index else None

    @property
    def following(self) -> Word | None:
        return self.words[self.index + 1] if self.index + 1 < len(self.words) else None

    @property
    def before(self) -> str:
        return "".join(word.surface for word in self.words[max(0, self.index - _REACH) : self.index])

    @property
    def after(self) -> str:
        return "".join(word.surface for word in self.words[self.index + 1 : self.index + 1 + _REACH])
