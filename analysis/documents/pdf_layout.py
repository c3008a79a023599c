"""A PDF has only glyphs at places. Rebuild its paragraphs, across or down the page, and leave out its ruby."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from analysis.scripts import KANA, KANJI

_RUBY_SIZE = 0.7
_READING = re.compile(f"[{KANA}a-zà-ǜㄅ-ㄯˇˊˋ˙・﹅]")  # kana, pinyin, bopomofo and emphasis dots
_WIDE = f"[{KANA}{KANJI}、-〟！-｠]"
_NEEDLESS_SPACE = re.compile(f"(?<={_WIDE}) +| +(?={_WIDE})")
_PAGE_NUMBER = re.compile(r"[-–— ]*\d{1,3}(?: ?/ ?\d{1,3})?[-–— ]*")
_UPRIGHT = {code: unicodedata.normalize("NFKC", chr(code)) for code in [*range(0xFE10, 0xFE19), *range(0xFE35, 0xFE45)]}


class Glyph(NamedTuple):
    character: str
    x: float
    y: float
    size: float


def page_text(glyphs: list[Glyph]) -> str:
    """Ends in a line break unless the last paragraph runs on to the next page."""
    sizes = Counter(round(glyph.size, 1) for glyph in glyphs if not _is_reading(glyph) and glyph.character != " ")
    size = sizes.most_common(1)[0][0] if sizes else max((glyph.size for glyph in glyphs), default=0)
    glyphs = [glyph for glyph in glyphs if glyph.size >= _RUBY_SIZE * size or not _is_reading(glyph)]
    lines = [line for line in _lines_in_order(glyphs, size) if not _PAGE_NUMBER.fullmatch(_spell(line))]
    if not lines:
        return ""
    left, right = min(line[0].x for line in lines), max(line[-1].x for line in lines)
    pieces = []
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        reaches_margin = line[-1].x > right - 2.5 * size and right - left > 10 * size
        indents = following is not None and following[0].x > line[0].x + size / 2 and line[-1].character in "。！？」"
        pieces += [_spell(line), " " if reaches_margin and not indents else "\n"]
    text = "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins surrogate pairs
    return _NEEDLESS_SPACE.sub("", text.translate(_UPRIGHT))


def _is_reading(glyph: Glyph) -> bool:
    return _READING.match(glyph.character) is not None


def _lines_in_order(glyphs: list[Glyph], size: float) -> list[list[Glyph]]:
    """Vertical writing is turned on its side, and its columns put right to left, as PDFium may reverse them."""
    inked = [glyph for glyph in glyphs if not glyph.character.isspace()]
    if sum(abs(a.y - b.y) > abs(a.x - b.x) for a, b in pairwise(inked)) <= len(inked) / 2:
        return _lines(glyphs, size)
    columns = _lines([glyph._replace(x=-glyph.y, y=glyph.x) for glyph in glyphs], size)
    return sorted(columns, key=lambda column: -column[0].y)


def _lines(glyphs: list[Glyph], size: float) -> list[list[Glyph]]:
    """Runs of glyphs at one height, without the white space at their ends."""
    lines: list[list[Glyph]] = []
    spaces: list[Glyph] = []
    for glyph in glyphs:
        if glyph.character.isspace():
            spaces = [glyph]
            continue
        if lines and abs(glyph.y - lines[-1][-1].y) < 0.8 * max(size, glyph.size):
            lines[-1] += [*spaces, glyph]
        else:
            lines.append([glyph])
        spaces = []
    return lines


def _spell(line: list[Glyph]) -> str:
    return "".join(glyph.character for glyph in line)
