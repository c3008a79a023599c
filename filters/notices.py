"""The notice that a query is answered with: an offer of help, or a refusal."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from analysis.scripts import has_kanji, is_kana
from analysis.tokens import analyse
from lexicons.sensitive.matcher import Hit, Matcher
from lexicons.sensitive.terms import STRONG, Term


class NoticeKind(StrEnum):
    """The more urgent first."""

    HELP = "help"
    UNSUITABLE = "unsuitable"


HARMLESS = "harmless"
"""The kind of a trigger that excuses the words inside it: 想死你了 is "I missed you"."""

_KIND_OF_CATEGORY = {"self-harm": NoticeKind.HELP} | dict.fromkeys(
    ("sexual", "drugs", "gambling"), NoticeKind.UNSUITABLE
)
_TRIGGER = ""
"""As the category of a term."""
_SHORTEST_READING = 6
_MOST_BESIDES = 2
"""The letters that a query may have besides a trigger that must stand alone, such as those of とは."""


class Trigger(NamedTuple):
    text: str
    """Parts joined by +, all of which a query must have. Each is one or more wordings joined by |."""
    kind: str
    alone: bool = False

    def parts(self) -> list[frozenset[str]]:
        parts = (frozenset(filter(None, map(str.strip, part.split("|")))) for part in self.text.split("+"))
        return [part.union(*map(_in_kana, part)) for part in parts if part]


def _in_kana(wording: str) -> list[str]:
    """Children and romaji write a Japanese phrase without its kanji. A short reading would fit other words too."""
    if not (has_kanji(wording) and any(map(is_kana, wording))):
        return []
    reading = "".join(word.reading for word in analyse(wording).words)
    return [reading] if len(reading) >= _SHORTEST_READING else []


class QueryScreen:
    """Triggers name what people type. The lexicon adds the jargon that it knows from pages."""

    def __init__(self, triggers: Iterable[Trigger], lexicon: Iterable[Term]) -> None:
        self._triggers = [(trigger, parts) for trigger in triggers if (parts := trigger.parts())]
        wordings = {wording for _, parts in self._triggers for part in parts for wording in part}
        jargon = [term for term in lexicon if term.category in _KIND_OF_CATEGORY and term.weight >= STRONG]
        self._matcher = Matcher([*(Term(wording, _TRIGGER) for wording in sorted(wordings)), *jargon])
        self._by_wording = defaultdict(list)
        for _, parts in self._triggers:
            for wording in parts[0]:
                self._by_wording[wording].append(parts)

    def kind_of(self, spellings: Sequence[str]) -> NoticeKind | None:
        """Of a query as it was typed and as it may be read, such as romaji in kana."""
        kinds = {kind for text in spellings for kind in self._kinds(text)}
        return next((kind for kind in NoticeKind if kind in kinds), None)

    def _kinds(self, text: str) -> Iterator[str]:
        scan = self._matcher.scan(text)
        if not self._may_matter(scan.suspects()):
            return
        found = scan.hits()
        hits = [hit for hit in found if hit.term.category == _TRIGGER]
        excuses = [hit for trigger, met in self._met(text, hits) if trigger.kind == HARMLESS for hit in met]

        def counts(hit: Hit) -> bool:
            return not any(excuse.start < hit.end and hit.start < excuse.end for excuse in excuses)

        yield from (trigger.kind for trigger, _ in self._met(text, list(filter(counts, hits))))
        jargon = (hit.term for hit in filter(counts, found) if hit.term.category != _TRIGGER)
        yield from (_KIND_OF_CATEGORY[term.category] for term in jargon)

    def _may_matter(self, suspects: set[Term]) -> bool:
        """Many a question has one part of a trigger, such as 方法, and need not be cut into words for that."""
        wordings = {term.text for term in suspects if term.category == _TRIGGER}
        begun = (parts for wording in wordings for parts in self._by_wording.get(wording, ()))
        return len(wordings) < len(suspects) or any(not any(map(wordings.isdisjoint, parts)) for parts in begun)

    def _met(self, text: str, hits: list[Hit]) -> Iterator[tuple[Trigger, list[Hit]]]:
        found = {hit.term.text for hit in hits}
        for trigger, parts in self._triggers:
            if not any(map(found.isdisjoint, parts)):
                own = [hit for hit in hits if any(hit.term.text in part for part in parts)]
                if not trigger.alone or _letters_besides(text, own) <= _MOST_BESIDES:
                    yield trigger, own


def _letters_besides(text: str, hits: list[Hit]) -> int:
    covered = {place for hit in hits for place in range(hit.start, hit.end)}
    return sum(letter.isalnum() for place, letter in enumerate(text) if place not in covered)
