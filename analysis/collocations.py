"""Words that go together, found by their grammar: 雨が降る, 強い雨, 雨の日.

Each word of a text is written as one letter, and the patterns are regular expressions over those.
"""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from analysis.inflection import changed_ending, conjugates, endings_of
from analysis.sentences import Span
from analysis.tokens import Analysis
from analysis.words import Word, per_word

_LINKS = {"が": "が", "の": "の", "な": "な", "に": "に", "と": "と", "を": "を", "で": "で", "へ": "へ", "から": "か"}
_FORMAL_NOUNS = frozenset("こと 事 物 もの 為 よう 様 所 方 訳 筈 積もり 内 他 時 中 上 後 前 際".split())
# Grammar that looks like a particle and a verb: である, について, として.
_PARTICLE_VERBS = frozenset("である につく による に対する に関する におく にとる とする という と言う".split())
_VOICES = ("れる", "られる", "せる", "させる")


class PairKind(StrEnum):
    NOUN_VERB = "noun+verb"
    NOUN_ADJECTIVE = "noun+adjective"
    ADJECTIVE_NOUN = "adjective+noun"
    NOUN_NOUN = "noun+noun"
    ADVERB_VERB = "adverb+verb"


class Pair(NamedTuple):
    pattern: PairKind
    lemmas: tuple[str, str, str]
    """The first word, the particle between them if any, and the second word."""
    span: Span
    stem_end: int
    ending: str
    """The text up to `stem_end`, and then this, is the pair in dictionary form."""


# n is a noun, f a formal one, s a suffix and 1 a numeral. In capitals they may be adverbs, and end a run: 昨日雨が.
# v is a verb, u する, a an adjective, b an inflected one, k its adverb, j a な-adjective, d an adverb, t て or た.
_RUN = "(?:[nfs1]|[NFS](?=[sS]))*+[NFS]?+"
_NOUN = "(?=[nN])(?:[nfs]|[NFS](?=[sS]))*+(?>[NFS]|(?!1))(?!u)"
_VERB = f"{_RUN}u|v"
_PATTERNS = [
    (PairKind.NOUN_VERB, _NOUN, "[がをにでとへか]", _VERB),
    (PairKind.NOUN_ADJECTIVE, _NOUN, "が", "[abj]|k(?=[abkt])"),
    (PairKind.NOUN_NOUN, _NOUN, "の", _NOUN),
    (PairKind.ADJECTIVE_NOUN, f"{_NOUN}|j", "な", _NOUN),
    (PairKind.ADJECTIVE_NOUN, "(?<!k)a", "", _NOUN),
    (PairKind.ADVERB_VERB, "j", "に", _VERB),
    (PairKind.ADVERB_VERB, "[dk]", "と?", _VERB),
]
_PAIR = re.compile(
    "(?:(?<![nfs1])(?=[nN])|(?=[ajdk]))(?="
    + "|".join(f"({first})({link})({second})" for _, first, link, second in _PATTERNS)
    + ")"
)
_FIRST_WORD = re.compile(f"{_RUN}u?")


def lemma_of(word: Analysis) -> str:
    """What a `Pair` knows a word by, whatever form it was typed in: 勉強 for 勉強しました."""
    match = _FIRST_WORD.match("".join(map(_letter, word.words)))
    return _lemma(word.words[: max(1, match.end() if match else 0)])


def pairs_in(analysis: Analysis) -> Iterator[Pair]:
    """In the order of the text."""
    words, ends = analysis.words, analysis.ends
    for match in _PAIR.finditer("".join(map(_letter, words))):
        group = match.lastindex or 0
        first, (middle, second), last = match.start(), match.span(group - 1), match.end(group) - 1
        link, head = words[middle].surface if second > middle else "", words[last]
        endings = endings_of(words, last)
        # A passive or causative changes the particles, so 本が読まれる is no evidence for 本が読む.
        if any(word.lemma in _VOICES for word in endings) or (second == last and link + head.base in _PARTICLE_VERBS):
            continue
        dropped, ending = changed_ending(head) if conjugates(head) else ("", "")
        yield Pair(
            _PATTERNS[group // 3 - 1][0],
            (_lemma(words[first:middle]), link, _lemma(words[second : last + 1])),
            (ends[first - 1] if first else 0, ends[last + len(endings)]),
            ends[last] - len(dropped),
            ending,
        )


def _lemma(run: Sequence[Word]) -> str:
    """勉強 and する are one verb, and a run of nouns is one noun."""
    if len(run) == 1:
        return run[0].lemma
    return "".join([word.lemma for word in run]).removesuffix("為る")


@per_word
def _letter(word: Word) -> str:
    match word.pos:
        case ("名詞", "数詞", *_):
            return "1"
        case ("名詞" | "接頭辞", *_) | ("接尾辞", "名詞的", *_):
            letter = "s" if word.pos[0] == "接尾辞" else "f" if word.lemma in _FORMAL_NOUNS else "n"
            return letter.upper() if word.pos[2] == "副詞可能" else letter
        case ("動詞", *_):
            return "u" if word.lemma == "為る" else "v"
        case ("形容詞", *_):
            return "k" if word.surface.endswith("く") else "a" if word.surface == word.base else "b"
        case ("形状詞", kind, *_) if kind != "助動詞語幹":
            return "j"
        case ("副詞", *_):
            return "d"
    return "t" if word.surface in ("て", "た") else _LINKS.get(word.surface, " ")
