"""The reading that people would use, where Sudachi picks a rarer one. The words are in usage.toml."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from analysis.scripts import KANJI, KATAKANA, has_kanji
from analysis.words import Word, per_word

_NOUN = f"[{KANJI}{KATAKANA}ー]"
_NOMINAL = ("名詞", "接頭辞", "接尾辞", "形状詞")
_REACH = 6
_LETTERS_REACH = 15


@dataclass(frozen=True, slots=True)
class Context:
    """One word among its neighbours."""

    words: Sequence[Word]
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
        return "".join([word.surface for word in self.words[max(0, self.index - _REACH) : self.index]])

    @property
    def after(self) -> str:
        return "".join([word.surface for word in self.words[self.index + 1 : self.index + 1 + _REACH]])


@dataclass(frozen=True, slots=True)
class Rule:
    reading: str
    before: re.Pattern[str]
    after: re.Pattern[str]
    unless_before: re.Pattern[str]

    @classmethod
    def of(
        cls, reading: str, before: str = "", after: str = "", unless_before: str = "(?!)", unless_after: str = "(?!)"
    ) -> "Rule":
        patterns = rf"(?:{before})\Z", f"(?!{unless_after})(?:{after})", rf"(?:{unless_before})\Z"
        return cls(reading, *(re.compile(pattern.replace("noun", _NOUN)) for pattern in patterns))

    def fits(self, before: str, after: str) -> bool:
        return bool(self.after.match(after) and self.before.search(before) and not self.unless_before.search(before))


@dataclass(frozen=True, slots=True)
class Usage:
    always: dict[str, str]
    alone: dict[str, str]
    rules: dict[str, list[Rule]]


def usual_reading(context: Context) -> str:
    word, usage = context.word, _usage()
    if not has_kanji(word.surface):
        return word.reading
    if rules := usage.rules.get(word.surface):
        before, after = context.before, context.after
        if rule := next((rule for rule in rules if rule.fits(before, after)), None):
            return rule.reading
    if word.surface in usage.alone and not joins(context.previous) and not joins(context.following):
        return usage.alone[word.surface]
    return everyday_reading(word)


def depends_on_neighbours(word: Word) -> bool:
    usage = _usage()
    return word.surface in usage.rules or word.surface in usage.alone


def is_settled(text: str, start: int, end: int) -> bool:
    """Whether everyday usage decides the reading of the word at this span, whatever a dictionary lists first."""
    usage, surface = _usage(), text[start:end]
    if surface in usage.rules and surface not in usage.always:
        before, after = text[max(0, start - _LETTERS_REACH) : start], text[end : end + _LETTERS_REACH]
        return any(rule.fits(before, after) for rule in usage.rules[surface])
    return surface in usage.always


def joins(neighbour: Word | None) -> bool:
    """Whether it can make a compound with the word beside it. 毎日 and 昔 are nouns, but stand apart."""
    return neighbour is not None and neighbour.pos[0] in _NOMINAL and neighbour.pos[2] != "副詞可能"


@per_word
def everyday_reading(word: Word) -> str:
    always = _usage().always
    if word.surface in always:
        return always[word.surface]
    if word.parts and word.pos[1] != "固有名詞" and (first := word.parts[0]).surface in always:
        return re.sub(f"^{re.escape(first.reading)}", always[first.surface], word.reading)
    return word.reading


def pairs(text: str) -> dict[str, str]:
    """A table written as "本:ほん 匹:ひき"."""
    return dict(pair.split(":") for pair in text.split())


@cache
def _usage() -> Usage:
    data = tomllib.loads(files(__package__).joinpath("usage.toml").read_text("utf-8"))
    rules: dict[str, list[Rule]] = {}
    for fields in data["rules"]:
        rules.setdefault(fields.pop("word"), []).append(Rule.of(**fields))
    return Usage(pairs(data["always"]), pairs(data["alone"]), rules)
