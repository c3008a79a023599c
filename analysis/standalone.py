"""Whether a sentence can stand alone as an example."""

import re
from collections.abc import Iterable

from analysis.scripts import KANA, KANJI
from analysis.words import Word

SHORTEST = 7
LONGEST = 90

_PLAIN_SENTENCE = re.compile(
    f"(?![・、〜～])[{KANA}{KANJI}0-9０-９A-Za-zＡ-Ｚａ-ｚ、，,・「」『』％%〜～ 　]+[。．！？!?]"
)
_FOREIGN = re.compile("[A-Za-zＡ-Ｚａ-ｚ0-9０-９]")
_OLD_SPELLING = re.compile(
    "[ゐゑヰヱゝゞ]|(?:[あなだ]つた|[思云言]ふ|[思云言]つ[たて]|やう[なにだで]|でせう|ませう|であらう)"
)
_CANNOT_OPEN = ("助詞", "助動詞", "接尾辞")
_CAN_CLOSE = ("動詞", "形容詞", "助動詞")
_MAX_FOREIGN_SHARE = 0.25


def looks_whole(sentence: str) -> bool:
    """The cheap test: modern prose with a full stop and closed quotes, and no headings, code or addresses."""
    return (
        SHORTEST <= len(sentence) <= LONGEST
        and _PLAIN_SENTENCE.fullmatch(sentence) is not None
        and sentence.count("「") == sentence.count("」")
        and sentence.count("『") == sentence.count("』")
        and len(_FOREIGN.findall(sentence)) <= _MAX_FOREIGN_SHARE * len(sentence)
        and not _OLD_SPELLING.search(sentence)
    )


def is_whole(sentence: Iterable[Word]) -> bool:
    """The test by grammar: it starts as a sentence can, and ends in a finished predicate."""
    words = [word for word in sentence if word.pos[0] not in ("補助記号", "空白")]
    if len(words) < 3 or words[0].pos[0] in _CANNOT_OPEN:
        return False
    last = words[-1]
    is_finished = last.pos[0] in _CAN_CLOSE and not last.pos[5].startswith(("連用形", "仮定形", "語幹"))
    return is_finished or last.pos[1] == "終助詞"
