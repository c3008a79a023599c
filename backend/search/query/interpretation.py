"""One search box for everything: text in, `Query` out."""

import re
from collections.abc import Sequence
from dataclasses import replace

from analysis.normalise import normal_form
from analysis.scripts import KANA, KANJI
from analysis.tokens import analyse
from backend.search.query.grammar import points_to_explain, read_grammar
from backend.search.query.inflection import cuts_as_an_ending
from backend.search.query.languages import languages_of
from backend.search.query.model import Clause, Forms, Pattern, Phrase, Query, Quote, Via, Vocabularies
from backend.search.query.phrases import forms_of, read_phrase
from backend.search.query.syntax import MAX_QUERY_LENGTH, Typed, parse
from backend.search.query.translation import SENTENCE_WORDS, Translation, english_word, from_chinese, from_english
from lexicons.thesaurus.table import Language

_ENGLISH_WORD = re.compile("[A-Za-z]{2,}")
# "Please tell me about …" says nothing of the answer, and a page that has those words is no better for it.
_REQUEST = re.compile("(?<=..)(?:を|が|か|について)、?(?:教えて(?:ください|下さい)?|知りたい(?:です)?)[。？?]?$")
_NOT_LATIN = re.compile(f"[{KANA}{KANJI}]")
_GAP = re.compile(r"[~〜〰∼⁓]+|\.{3,}|^v[-+]?(?=[たてなば])")
_GRAMMAR = re.compile(f"(?:{_GAP.pattern})[{KANA}]|[{KANA}](?:{_GAP.pattern})")
_MAX_PARTS = 6
_MAX_TRANSLATED = 48


def interpret(
    text: str, vocabularies: Vocabularies, learners: Language = Language.JAPANESE, only: Language | None = None
) -> Query:
    """The learner's language decides between two readings, unless the text is to be read in `only` one."""
    syntax = parse(text)
    shared = Query(
        excluded=tuple(_clause(typed, vocabularies, with_english=True) for typed in syntax.excluded),
        sites=tuple(syntax.sites),
        excluded_sites=tuple(syntax.excluded_sites),
        points=points_to_explain(syntax.wanted),
    )
    if only in (None, Language.JAPANESE) and (grammar := _grammar(syntax.wanted, vocabularies)):
        return _with_clauses(shared, grammar)
    bare = " ".join(typed.text for typed in syntax.wanted if not typed.quoted)

    def read_as(language: Language, text: str = text) -> Query:
        if language != Language.JAPANESE and (translated := _translated(text, language, vocabularies)):
            clauses, wants_easy = translated
            return _with_clauses(replace(shared, language=language, wants_easy=wants_easy), clauses)
        is_mixed = _NOT_LATIN.search(bare) is not None
        return _with_clauses(shared, [_clause(each, vocabularies, is_mixed) for each in dict.fromkeys(syntax.wanted)])

    if not bare and _is_prose(quoted := " ".join(typed.text for typed in syntax.wanted)):
        language = only or languages_of(quoted, Language.JAPANESE)[0]
        other = read_as(language, quoted) if language != Language.JAPANESE else None
        return other if other and only else replace(read_as(Language.JAPANESE), other=other)
    first, *others = map(read_as, (only,) if only else languages_of(bare, learners))
    return _either(first, others[0]) if others and others[0].language != first.language else first


def _either(first: Query, second: Query) -> Query:
    """Most words in kanji mean the same in Chinese, and then the Japanese comes first."""
    japanese, foreign = (second, first) if first.is_translated else (first, second)
    if foreign.language == Language.CHINESE and _terms(foreign) == _terms(japanese):  # 寿司, 图书馆
        has_more = any(len(phrase.forms) > 1 for phrase in foreign.phrases)
        has_parts = foreign is first and len(foreign.clauses) > 1 and not japanese.partial_words  # 节约用电
        return replace(japanese, other=foreign if has_parts or (has_more and len(foreign.clauses) == 1) else None)
    if foreign.language == Language.CHINESE and _may_mean_itself(foreign, japanese.clauses[0].typed):  # 先生, 大丈夫
        return replace(japanese, other=foreign)
    return replace(first, other=second)


def _may_mean_itself(query: Query, typed: str) -> bool:
    own = [any(form.written == each.typed for form in each.forms) for each in query.phrases]
    return own == [True] and query.phrases[0].typed == typed


def _is_prose(quoted: str) -> bool:
    """Speech that was pasted with its quotation marks is translated, if no page has it as written."""
    return quoted.count(" ") >= 2 or (len(quoted) > 4 and not quoted.isascii())


def _with_clauses(query: Query, clauses: Sequence[Clause]) -> Query:
    words = [word for clause in clauses if isinstance(clause, Phrase) for word in clause.words]
    lemmas = tuple(dict.fromkeys(lemma for forms in words for lemma in _lemmas(forms)))
    return replace(query, clauses=tuple(clauses), lemmas=lemmas)


def _translated(text: str, language: Language, vocabularies: Vocabularies) -> tuple[list[Clause], bool] | None:
    """In a sentence, quotation marks and tildes are only punctuation."""

    def translate(items: list[Typed]) -> Translation:
        words = " ".join(typed.text for typed in items)
        return from_english(words, vocabularies) if language == Language.ENGLISH else from_chinese(words)

    wanted = parse(text, MAX_QUERY_LENGTH).wanted
    phrases, wants_easy = translate(wanted)
    exact = [typed for typed in wanted if typed.quoted or _GRAMMAR.search(normal_form(typed.text))]
    if len(phrases) >= SENTENCE_WORDS or not exact:
        return (list(phrases[:_MAX_TRANSLATED]), wants_easy) if phrases or wants_easy else None
    phrases, wants_easy = translate([typed for typed in wanted if typed not in exact])
    return ([*phrases, *(_clause(typed, vocabularies) for typed in exact)], wants_easy) if phrases else None


def _terms(query: Query) -> list[str]:
    """Of the likeliest form of each phrase, in Japanese characters."""
    forms = [next((form for form in each.forms if form.via == Via.CHINESE), each.forms[0]) for each in query.phrases]
    return [term for form in forms for term in form.terms]


def _clause(typed: Typed, vocabularies: Vocabularies, with_english: bool = False) -> Clause:
    """`with_english` is for an English word among Japanese ones, which may be romaji too: 東京 hotel."""
    if not typed.quoted:
        if pattern := read_grammar(typed.text, vocabularies, is_whole_query=False) or read_pattern(typed.text):
            return pattern
        phrase = read_phrase(_REQUEST.sub("", typed.text), vocabularies)
        if with_english and _ENGLISH_WORD.fullmatch(typed.text) and (english := english_word(typed.text, vocabularies)):
            forms = (*phrase.forms, *(form for form in english.forms if form.via == Via.ENGLISH))
            phrase = replace(phrase, forms=forms, words=(forms,), wording="\n".join(form.needle for form in forms))
        if phrase.forms:
            return phrase
    return Quote(typed.text, normal_form(typed.text))


def _grammar(wanted: list[Typed], vocabularies: Vocabularies) -> list[Clause]:
    """The whole query as one point, spaces and all: V + てから, "passive voice"."""
    if any(typed.quoted for typed in wanted):
        return []
    grammar = read_grammar(" ".join(typed.text for typed in wanted), vocabularies, is_whole_query=True)
    return [grammar] if grammar else []


def _lemmas(forms: Forms) -> list[str]:
    """Of the likeliest forms only: けっこん is about 結婚, not 血痕. A space knows a compound whole."""
    most = max(form.weight for form in forms)
    return [form.terms[0] if len(form.terms) == 1 else form.written for form in forms if form.weight == most]


def read_pattern(typed: str) -> Pattern | None:
    """None if it has no tilde, or only one that draws a word out: すご〜い."""
    text = normal_form(typed)
    pieces = _GAP.split(text)
    if len(pieces) == 1 or (all(pieces) and _is_one_word(text)):
        return None
    trimmed = [piece.strip("、。,.!?") for piece in pieces[:_MAX_PARTS]]
    parts = tuple(forms for piece in trimmed if (forms := _forms(piece)))
    return Pattern(typed, parts) if parts else None


def _is_one_word(text: str) -> bool:
    words = analyse(text).words
    return len(words) == 1 and words[0].is_known


def _forms(piece: str) -> Forms:
    cuts = [*cuts_as_an_ending(piece), analyse(piece).words]
    return tuple({form.terms: form for words in cuts for form in forms_of(words, piece)}.values())
