"""Saved words as a text file that Anki imports with no choices to make.

The first two columns are a finished card. The others are for note types of the learner's own.
"""

import html
import re
from collections.abc import Callable

from django.contrib.auth.models import User

from backend.accounts.entries import Entry, with_pages
from backend.accounts.examples import Example, example_of
from backend.accounts.models import KeptWord, WordStatus

_HEADER = [
    "#separator:tab",
    "#html:true",
    "#deck:Yomiba",
    "#tags:yomiba",
    "#columns:Front\tBack\tReading\tMeaning\tSentence\tFurigana\tSource",
]
# A leading # makes a comment in Anki and the others a formula in a spreadsheet; brackets are Anki's markup.
_SPECIAL = re.compile(r"(?:^|(?<=^ ))[#=+@＝＋－＠-]|[\[\]]")


def anki_file(user: User) -> str:
    words = KeptWord.objects.filter(user=user, status=WordStatus.SAVED).order_by("id")
    return "\n".join([*_HEADER, *("\t".join(_note(entry)) for entry in with_pages(user, words)), ""])


def _note(entry: Entry[KeptWord]) -> list[str]:
    word, reading, meaning = _text(entry.row.lemma), _text(entry.row.reading), _text(entry.row.meaning)
    back = f"<div lang='ja'>{reading}</div><div>{meaning}</div>"
    example = example_of(entry)
    if example is None:
        return [word, back, reading, meaning, "", "", ""]
    in_html = _with_ruby(example, "<ruby>{}<rt>{}</rt></ruby>".format)
    in_brackets = _with_ruby(example, " {}[{}]".format).lstrip()
    back += f"<p lang='ja'>{in_html}</p>"
    return [word, back, reading, meaning, _text(example.text), in_brackets, _text(example.page.url)]


def _with_ruby(example: Example, mark: Callable[[str, str], str]) -> str:
    pieces, position = [], 0
    for start, end, reading in example.ruby:
        pieces += [_text(example.text[position:start]), mark(_text(example.text[start:end]), _text(reading))]
        position = end
    return "".join([*pieces, _text(example.text[position:])])


def _text(text: str) -> str:
    return _SPECIAL.sub(lambda match: f"&#{ord(match[0])};", html.escape(re.sub(r"\s+", " ", text)))
