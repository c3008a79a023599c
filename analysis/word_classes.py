"""Parts of speech under the names that textbooks use."""

from enum import StrEnum

from analysis.words import Word


class WordClass(StrEnum):
    NOUN = "noun"
    NAME = "name"
    NUMBER = "number"
    PRONOUN = "pronoun"
    VERB = "verb"
    ADJECTIVE = "adjective"
    NA_ADJECTIVE = "na-adjective"
    DETERMINER = "determiner"
    ADVERB = "adverb"
    CONJUNCTION = "conjunction"
    INTERJECTION = "interjection"
    PARTICLE = "particle"
    AUXILIARY = "auxiliary"
    PREFIX = "prefix"
    SUFFIX = "suffix"
    SYMBOL = "symbol"


_NOUNS = {"固有名詞": WordClass.NAME, "数詞": WordClass.NUMBER}
_CLASSES = {
    "名詞": WordClass.NOUN,
    "代名詞": WordClass.PRONOUN,
    "動詞": WordClass.VERB,
    "形容詞": WordClass.ADJECTIVE,
    "形状詞": WordClass.NA_ADJECTIVE,
    "連体詞": WordClass.DETERMINER,
    "副詞": WordClass.ADVERB,
    "接続詞": WordClass.CONJUNCTION,
    "感動詞": WordClass.INTERJECTION,
    "助詞": WordClass.PARTICLE,
    "助動詞": WordClass.AUXILIARY,
    "接頭辞": WordClass.PREFIX,
    "接尾辞": WordClass.SUFFIX,
}


def word_class(word: Word) -> WordClass:
    return _NOUNS.get(word.pos[1]) or _CLASSES.get(word.pos[0], WordClass.SYMBOL)
