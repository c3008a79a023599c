"""JMdict's XML file, read for learners: English senses only, and none that is unfit for a child."""

import gzip
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from io import BufferedReader
from typing import TypedDict
from xml.etree.ElementTree import Element, ParseError, iterparse

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
# The parser expands each tag, such as &vulg;, to its description. Some converters leave the bare name.
_UNFIT = re.compile(r"vulgar|X-rated|derogatory|pornograph|^(?:vulg|X|derog)$")
_COMMON = {"news1", "ichi1", "spec1", "spec2", "gai1"}
_GZIP_MAGIC = b"\x1f\x8b"
UNCOMMON = 60


class UnreadableDictionaryError(ValueError):
    pass


class Sense(TypedDict):
    glosses: list[str]
    pos: list[str]
    notes: list[str]
    only: list[str]
    """The spellings and readings that it is limited to, if any."""


@dataclass(frozen=True, slots=True)
class Article:
    number: int
    spellings: list[str]
    readings: list[tuple[str, list[str]]]
    """Each with the spellings that it is limited to, if any."""
    senses: list[Sense]
    rank: int
    """From 1 for the commonest words to `UNCOMMON`."""


def usually_kana(sense: Sense) -> bool:
    return any("usually written using kana" in note for note in sense["notes"])


def read_articles(file: BufferedReader) -> Iterator[Article]:
    """Streams JMdict or JMdict_e, plain or gzipped. An entry with no sense left is skipped."""
    source = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP_MAGIC) else file
    try:
        events = iterparse(source, events=("start", "end"))
        _, root = next(events)
        if root.tag != "JMdict":
            raise ValueError(f"its root element is <{root.tag}>")
        for event, element in events:
            if event == "end" and element.tag == "entry":
                if (article := _article(element)).senses:
                    yield article
                root.clear()
    except (ParseError, ValueError, LookupError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise UnreadableDictionaryError(f"it is not JMdict's XML file as published, in UTF-8: {error}") from error


def _article(entry: Element) -> Article:
    number = entry.findtext("ent_seq", "").strip()
    readings = [
        (reading, _texts(each, "re_restr")) for each in entry.findall("r_ele") for reading in _texts(each, "reb")
    ]
    if not re.fullmatch("[0-9]{1,9}", number) or not readings:
        raise ValueError(f"entry {number[:20] or '?'} lacks its number or its reading")
    priorities = {*_texts(entry, "k_ele/ke_pri"), *_texts(entry, "r_ele/re_pri")}
    return Article(int(number), _texts(entry, "k_ele/keb"), readings, list(_senses(entry)), _rank(priorities))


def _senses(entry: Element) -> Iterator[Sense]:
    pos: list[str] = []
    for sense in entry.findall("sense"):
        pos = _texts(sense, "pos") or pos  # older editions state it only where it changes
        tags = _texts(sense, "misc") + _texts(sense, "field")
        glosses = [
            gloss.text for gloss in sense.findall("gloss") if gloss.text and gloss.get(_LANGUAGE, "eng") == "eng"
        ]
        if glosses and not any(map(_UNFIT.search, tags)):
            notes = tags + _texts(sense, "dial") + _texts(sense, "s_inf")
            yield Sense(glosses=glosses, pos=pos, notes=notes, only=_texts(sense, "stagk") + _texts(sense, "stagr"))


def _rank(priorities: set[str]) -> int:
    """nf01 to nf48 are bands of 500 words by frequency in newspapers."""
    if not priorities & _COMMON:
        return UNCOMMON
    bands = [int(priority[2:]) for priority in priorities if re.fullmatch("nf[0-4][0-9]", priority)]
    return min(bands, default=20 if "ichi1" in priorities else 40)


def _texts(element: Element, path: str) -> list[str]:
    return [child.text.strip() for child in element.findall(path) if child.text]
