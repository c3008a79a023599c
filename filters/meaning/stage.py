"""Reads each passage of a page, and reports those that read as harmful."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from analysis.scripts import HIRAGANA, KATAKANA
from analysis.tokens import Analysis
from analysis.words import Word
from filters.content import TEXT_FIELDS, Content
from filters.findings import Finding, Stage
from filters.meaning.context import context_finding
from filters.meaning.model import Model
from filters.passages import LENGTH, passage_spans

PASSAGE_RULE = "passage"

_KANA = re.compile(f"[{HIRAGANA}{KATAKANA}ｦ-ﾟ]")
_LOG_ODDS = (-4.0, -1.4, 2.0)
_HARM = (0.0, 0.9, 1.0)
"""From 0.9, one ordinary term holds a page. With no term, the passage has to be all but certain."""
_TOPIC_WEIGHT = 1.5
_USUAL_COSINE = 0.4
_MIN_REPORTED = 0.5
_MAX_REPORTED = 3
_EXCERPT = 80


class Reading(NamedTuple):
    harm: float
    category: str
    start: int
    end: int


def meaning_findings(content: Content, model: Model) -> Iterator[Finding]:
    for field in TEXT_FIELDS:
        if text := getattr(content, field):
            readings = [_read(content, field, start, end, model) for start, end in passage_spans(len(text))]
            for harm, category, start, end in _worst([reading for reading in readings if reading]):
                excerpt = text[start:end][:_EXCERPT]
                yield Finding(
                    Stage.MEANING, category, int(harm * 100) / 100, PASSAGE_RULE, None, field, start, end, excerpt
                )
            if context := context_finding(field, len(text), [reading and reading.harm for reading in readings]):
                yield context


def words_in(analysis: Analysis, start: int, end: int) -> list[Word]:
    indexes = analysis.word_range(start, end)
    return analysis.words[indexes.start : indexes.stop]


def _read(content: Content, field: str, start: int, end: int, model: Model) -> Reading | None:
    """None for a passage without kana: the model knows only Japanese, and must not clear what it cannot read."""
    if not _KANA.search(getattr(content, field), start, end):
        return None
    words = words_in(content.analysis(field), max(0, end - LENGTH), end)
    if field == "title" and content.text:  # a headline is too short and too excited to judge alone
        words += words_in(content.analysis("text"), 0, LENGTH)
    log_odds = model.classifier.log_odds(words)
    if log_odds <= _LOG_ODDS[0]:  # which spares most passages the cost of a graph
        return Reading(0.0, "", start, end)
    category, cosine = model.categories.nearest(words)
    log_odds += _TOPIC_WEIGHT * (cosine - _USUAL_COSINE)
    return Reading(float(np.interp(log_odds, _LOG_ODDS, _HARM)), category, start, end)


def _worst(readings: list[Reading]) -> list[Reading]:
    """A few of each category, none overlapping a worse one of the same."""
    kept: dict[str, list[Reading]] = {}
    for reading in sorted((reading for reading in readings if reading.harm >= _MIN_REPORTED), reverse=True):
        worse = kept.setdefault(reading.category, [])
        if len(worse) < _MAX_REPORTED and all(
            other.end <= reading.start or reading.end <= other.start for other in worse
        ):
            worse.append(reading)
    return [reading for worse in kept.values() for reading in worse]
