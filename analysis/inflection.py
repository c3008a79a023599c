"""Words as a learner sees them: 食べませんでした is one word with three inflections, where Sudachi has five."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from analysis.tokens import Analysis
from analysis.words import Word, per_word


class Inflection(StrEnum):
    POLITE = "polite"
    NEGATIVE = "negative"
    PAST = "past"
    TE_FORM = "te-form"
    CONTINUOUS = "continuous"
    PASSIVE = "passive-or-potential"
    POTENTIAL = "potential"
    CAUSATIVE = "causative"
    DESIRE = "desire"
    COMPLETION = "completion"
    CONDITIONAL = "conditional"
    VOLITIONAL = "volitional"
    IMPERATIVE = "imperative"
    LISTING = "listing"


_ENDINGS = {
    lemma: inflection
    for inflection, lemmas in {
        Inflection.POLITE: "ます です",
        Inflection.NEGATIVE: "ない 無い ず",
        Inflection.PAST: "た",
        Inflection.TE_FORM: "て で",
        Inflection.CONTINUOUS: "居る てる",
        Inflection.PASSIVE: "れる られる",
        Inflection.CAUSATIVE: "せる させる",
        Inflection.DESIRE: "たい たがる",
        Inflection.COMPLETION: "ちゃう",
        Inflection.CONDITIONAL: "ば",
        Inflection.LISTING: "たり だり",
    }.items()
    for lemma in lemmas.split()
}
_MOST_ENDINGS = 12
_POTENTIAL_ENDINGS = tuple(kana + "る" for kana in "えけげせてねべめれ")


class InflectedWord(NamedTuple):
    words: list[Word]
    """The word, then its endings."""
    start: int
    end: int

    @property
    def head(self) -> Word:
        return self.words[0]

    def inflections(self) -> list[Inflection]:
        found = [Inflection.POTENTIAL] if is_potential(self.head) else []
        for word in self.words[1:]:
            inflection = Inflection.CONDITIONAL if word.surface in ("たら", "だら") else _ENDINGS[word.lemma]
            if inflection is Inflection.CONTINUOUS and found[-1:] == [Inflection.TE_FORM]:
                found.pop()
            found.append(inflection)
        last = self.words[-1]
        if last.pos[5].startswith("意志推量形") and self.head.pos[0] == "動詞":
            found.append(Inflection.VOLITIONAL)
        elif last.pos[5].startswith("命令形"):
            found.append(Inflection.IMPERATIVE)
        return list(dict.fromkeys(found))


def phrases(analysis: Analysis) -> Iterator[InflectedWord]:
    """They cover the text without gaps."""
    words: list[Word] = []
    start = end = 0
    for word, word_end in zip(analysis.words, analysis.ends, strict=True):
        # A word of no width shares its character with the next: ㍻ is 平成.
        if words and end > start and not inflects(words, word):
            yield InflectedWord(words, start, end)
            words, start = [], end
        if not words or inflects(words, word):
            words.append(word)
        end = word_end
    if words:
        yield InflectedWord(words, start, end)


def conjugates(word: Word) -> bool:
    return word.pos[0] in ("動詞", "形容詞")


def endings_of(words: Sequence[Word], index: int) -> tuple[Word, ...]:
    """Those that follow the word at this index."""
    if words[index].pos[4] == "*":
        return ()
    phrase = [words[index]]
    for ending in words[index + 1 : index + 1 + _MOST_ENDINGS]:
        if not inflects(phrase, ending):
            break
        phrase.append(ending)
    return tuple(phrase[1:])


@per_word
def changed_ending(word: Word) -> tuple[str, str]:
    """What its surface ends in that its dictionary form does not, and the reverse: い and ぐ for 泳い."""
    shared = max(length for length in range(len(word.base) + 1) if word.surface.startswith(word.base[:length]))
    return word.surface[shared:], word.base[shared:]


def may_be_ending(word: Word) -> bool:
    return word.lemma in _ENDINGS


def inflects(words: list[Word], ending: Word) -> bool:
    """Whether `ending` is one more ending of a word and its endings so far."""
    last = words[-1]
    if ending.lemma not in _ENDINGS or words[0].pos[0] not in ("動詞", "形容詞", "助動詞"):
        return False
    if ending.lemma == "居る":
        return last.pos[1] == "接続助詞" and last.surface in ("て", "で")
    if ending.lemma == "です":
        return last.surface == "ん" and ending.surface == "でし"
    if ending.lemma == "無い":
        return last.surface.endswith("く") and last.pos[5].startswith("連用形")
    is_stem = last.pos[5].startswith(("未然形", "連用形", "仮定形"))
    return is_stem and ending.pos[0] in ("助動詞", "助詞") and ending.pos[1] != "格助詞"


def is_potential(word: Word) -> bool:
    """Sudachi files 書ける under 書く."""
    if word.pos[0] != "動詞" or not word.base.endswith(_POTENTIAL_ENDINGS):
        return False
    return not word.lemma.endswith("る") or word.lemma == word.base.removesuffix("れる") + "る"
