"""The reading that people would use, where Sudachi picks a rarer one. The words are in usage.toml."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from analysis.furigana.context import Context
from analysis.furigana.tables import pairs
from analysis.scripts import KANJI, KATAKANA, has_kanji
from analysis.words import Word, per_word

_NOUN = f"[{KANJI}{KATAKANA}ー]"
_NOMINAL = ("名詞", "接頭辞", "接尾辞", "形状詞")


@dataclass(frozen=True, slots=True)
class Rule:
    word: str
    reading: str
    before: str = ""
    after: str = ""
    unless_before: str = "(?!)"
    unless_after: str = "(?!)"

    def fits(self, before: str, after: str) -> bool:
        return (
            _ends(before, self.before)
            and _starts(after, self.after)
            and not _ends(before, self.unless_before)
            and not _starts(after, self.unless_after)
        )


@dataclass(frozen=True, slots=True)
class Usage:
    always: dict[str, str]
    alone: dict[str, str]
    rules: dict[str, list[Rule]]


def usual_reading(context: Context) -> str:
    word, usage = context.word, _usage()
    if not has_kanji(word.surface):
        return word.reading
    for rule in usage.rules.get(word.surface, ()):
        if rule.fits(context.before, context.after):
            return rule.reading
    if word.surface in usage.alone and not _joins(context.previous) and not _joins(context.following):
        return usage.alone[word.surface]
    return everyday_reading(word)


def _joins(neighbour: Word | None) -> bool:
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


def _starts(text: str, pattern: str) -> bool:
    return re.match(pattern.replace("noun", _NOUN), text) is not None


def _ends(text: str, pattern: str) -> bool:
    return re.search(f"(?:{pattern.replace('noun', _NOUN)})\\Z", text) is not None


@cache
def _usage() -> Usage:
    data = tomllib.loads(files(__package__).joinpath("usage.toml").read_text("utf-8"))
    rules: dict[str, list[Rule]] = {}
    for fields in data["rules"]:
        rules.setdefault(fields["word"], []).append(Rule(**fields))
    return Usage(pairs(data["always"]), pairs(data["alone"]), rules)
