"""What the stages look at."""

from dataclasses import dataclass, field

from analysis.tokens import Analysis, analyse

TEXT_FIELDS = ("title", "text", "aside")


@dataclass(frozen=True, slots=True)
class Picture:
    url: str
    data: bytes = b""
    error: str = ""
    """Why there is no data."""


@dataclass(frozen=True, slots=True)
class Content:
    url: str = ""
    title: str = ""
    text: str = ""
    aside: str = ""
    """All else that a visitor sees: comments, navigation, furigana, alt text."""
    pictures: tuple[Picture, ...] = ()
    _analyses: dict[str, Analysis] = field(default_factory=dict, init=False, repr=False, compare=False)

    def analysis(self, name: str) -> Analysis:
        """The words of one of `TEXT_FIELDS`, cut when first asked for and only then."""
        if name not in self._analyses:
            self._analyses[name] = analyse(getattr(self, name))
        return self._analyses[name]
