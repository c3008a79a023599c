"""Which lines of a page are its main text.

Japanese prose gives itself away by its punctuation. The box with the most prose and the least else is taken,
and then cleared of the furniture, links and small print inside it.
"""

import math
import re
from collections.abc import Callable, Iterable
from itertools import accumulate

from analysis.html.furniture import is_article, is_comments, is_furniture
from analysis.html.layout import Box, Layout
from analysis.html.lines import Line
from analysis.html.small_print import is_label, is_small_print

_SENTENCE = re.compile(r"[。．｡]|[、，].{10}|[！？!?」』]$|[a-z]{2}\.( |$)")
_FRAGMENT_WEIGHT = 0.3  # headings, verse, tables and word lists: text, but weak evidence of where the text is
_ARTICLE_BONUS = 1.3
_PARAGRAPHS = frozenset("blockquote dd dl dt h1 h2 h3 h4 h5 h6 li ol p pre tbody tr ul".split())


def main_lines(layout: Layout, title: str) -> list[int]:
    lines = layout.lines
    weights = [_weight(line) for line in lines]
    _clear(weights, _set_aside(layout, weights, is_comments, unless_share=0.97))
    _clear(weights, _set_aside(layout, weights, is_furniture, unless_share=0.7))
    box = _best_box(layout, weights)
    kept = [number for number in range(box.start, box.end) if weights[number]]
    return _trim(_without_empty_sections(kept, lines), lines, title)


def _weight(line: Line) -> float:
    plain = len(line.text) - line.linked
    is_prose = bool(_SENTENCE.search(line.text))
    mostly_links = line.linked > len(line.text) * (0.8 if line.text.endswith("。") else 0.5)
    if is_small_print(line.text) or (mostly_links and not line.heading):
        return 0
    return max(plain, 1) * (1 if is_prose and not line.heading else _FRAGMENT_WEIGHT)


def _set_aside(layout: Layout, weights: list[float], named: Callable[..., bool], unless_share: float) -> list[Box]:
    """A box that holds nearly all of the page is its frame, whatever it is called."""
    before = [0, *accumulate(weights)]
    return [
        box
        for box in layout.boxes
        if 0 < before[box.end] - before[box.start] < before[-1] * unless_share and named(box.element)
    ]


def _clear(weights: list[float], boxes: Iterable[Box]) -> None:
    cleared = 0
    for box in boxes:
        if box.end > cleared:
            weights[box.start : box.end] = [0] * (box.end - box.start)
            cleared = box.end


def _best_box(layout: Layout, weights: list[float]) -> Box:
    text = [0, *accumulate(weights)]
    noise = [
        0,
        *accumulate(0 if weight else len(line.text) for line, weight in zip(layout.lines, weights, strict=True)),
    ]

    def merit(box: Box) -> float:
        good, bad = text[box.end] - text[box.start], noise[box.end] - noise[box.start]
        if not good or box.element.tag in _PARAGRAPHS:
            return 0
        return good * math.sqrt(good / (good + bad)) * (_ARTICLE_BONUS if is_article(box.element) else 1)

    return max(layout.boxes, key=merit)


def _without_empty_sections(kept: list[int], lines: list[Line]) -> list[int]:
    """Drop the headings of what was dropped, such as 関連記事."""
    staying = set(kept)
    for number in reversed(kept):
        line, following = lines[number], number + 1
        if (line.heading or is_label(line.text)) and following < len(lines) and following not in staying:
            if line.linked or is_label(line.text) or following + 1 not in staying:
                staying.remove(number)
    return sorted(staying)


def _trim(kept: list[int], lines: list[Line], title: str) -> list[int]:
    """The text starts after its headline, unless prose comes before that."""
    for place, number in enumerate(kept[:-1]):
        if lines[number].text == title:
            return kept[place + 1 :]
        if "。" in lines[number].text:
            break
    return kept
