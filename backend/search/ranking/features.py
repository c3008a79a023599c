"""What the reranker measures of each candidate passage.

A search has half a millisecond for this, so the question and all candidates are joined into one array, and each kind of
unit (words, 2 and 4 characters) is hashed and looked up in a few passes over it.
"""

import math
import re
from collections.abc import Sequence
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.scripts import KANJI, KATAKANA
from analysis.terms import NOUN_END, SENTENCE_END
from backend.search.ranking.question import Question

Matrix = NDArray[np.float32]
Hashes = NDArray[np.uint32]

_UNITS = ("words", "rare words", "2-grams", "4-grams", "synonyms")
_SCOPES = ("best sentence", "best two sentences", "passage")
QUICK = (*(f"{unit}: {scope}" for scope in _SCOPES for unit in _UNITS), "engine score", "length")
FEATURES = (
    *QUICK,
    "title named",
    "words in title",
    "words early",
    "whole compounds",
    "other subject",
    "kind of answer",
)

_SPACE, _NEWLINE = ord(" "), ord(SENTENCE_END)
_MIX, _OTHER_MIX = np.uint32(0x9E3779B1), np.uint32(0x85EBCA6B)
_EARLY = 28
"""In characters of terms, which is about ten words."""
_SUBJECT = re.compile(f".{{0,80}}?(?= [は、{SENTENCE_END}] )|.{{0,80}}")
_NOUN_BEFORE, _NOUN_AFTER = re.compile(f"(?<={NOUN_END})"), re.compile(f"[^ ]*{NOUN_END} ")
_TELLING = re.compile(f"[{KANJI}{KATAKANA}a-z]")


class PassageCandidate(NamedTuple):
    title: str
    passage: str
    """Both as stored terms."""
    engine_score: float


def measure(question: Question, candidates: Sequence[PassageCandidate]) -> Matrix:
    """For training: a row for each candidate, and a column for each of `FEATURES`."""
    features, sentences = measure_quickly(question, candidates)
    traits = [measure_closely(question, *each) for each in zip(candidates, sentences, strict=True)]
    return np.concatenate([features, np.array(traits, np.float32)], axis=1)


def measure_quickly(question: Question, candidates: Sequence[PassageCandidate]) -> tuple[Matrix, list[int]]:
    """The first of `FEATURES`, and the number of each passage's best sentence."""
    # Each candidate is its title as one sentence, and then the passage's sentences.
    texts = [
        f"{title.replace(SENTENCE_END, '。')}{SENTENCE_END}{passage[: passage.rfind(SENTENCE_END) + 1]}"
        for title, passage, _ in candidates
    ]
    sizes = [text.count(SENTENCE_END) for text in texts]
    *titles, count = accumulate(sizes, initial=0)
    firsts = np.array(titles)
    present, ends = _presence(question, "".join(texts), count)

    in_passage = np.logical_or.reduceat(present, firsts)
    with_title = present | present.take(firsts, axis=0).repeat(sizes, axis=0)
    with_previous = with_title.copy()
    with_previous[1:] |= present[:-1]
    with_previous[firsts] = False
    rows = np.concatenate([with_title, with_previous, in_passage, present]).astype(np.float32)
    covered = _coverage(question, rows, in_passage, ends)
    scopes = [*titles, *map(count.__add__, titles), *range(2 * count, 2 * count + len(texts))]
    best = np.maximum.reduceat(covered[:-count], scopes).reshape(len(_SCOPES), len(texts), -1)

    merit = np.add.reduce(covered[:count] + covered[-count:], 1).tolist()
    own = [merit[first + 1 : first + size] for first, size in zip(titles, sizes, strict=True)]
    sentences = [each.index(max(each)) if each else 0 for each in own]
    highest = max(1e-6, *map(itemgetter(2), candidates))
    rest = [(score / highest, math.log(len(title) + len(passage))) for title, passage, score in candidates]
    return np.concatenate([*best, np.array(rest, np.float32)], axis=1), sentences


def _presence(question: Question, text: str, sentences: int) -> tuple[NDArray[np.bool_], list[int]]:
    """Which units of the question each sentence has; and where its words, synonyms, 2-grams and 4-grams end."""
    terms = [*question.worth, *map(itemgetter(0), question.synonyms)]
    head = f" {' '.join(terms)}{question.wording}{SENTENCE_END}"
    spaced = np.frombuffer(f"{head}{text}".encode("utf-32-le"), np.uint32)
    is_space = spaced == _SPACE
    spaces, letters = is_space.nonzero()[0], (~is_space).nonzero()[0]
    steps = _joined(spaced, 1)
    words = np.add.reduceat(steps * (steps >> 15), spaces[:-1], dtype=np.uint32)
    pairs = _joined(spaced.take(letters), 1)
    fours = _joined(pairs, 2)

    first, length = sum(map(len, terms)), len(question.wording) - question.wording.count(" ")
    wanted = [words[: len(terms)], pairs[first : first + length - 1], fours[first : first + length - 3]]
    asked, hashes = np.concatenate(wanted), np.concatenate([words, pairs, fours])
    is_asked = np.zeros(1 << 16, bool)
    is_asked[asked >> 16] = True
    likely = is_asked.take(hashes >> 16).nonzero()[0]
    order = asked.argsort(kind="stable")  # so that a repeated unit counts once, at its first place
    columns = order.take(asked.searchsorted(hashes[likely], sorter=order), mode="clip")
    places = np.concatenate([spaces[:-1], letters[:-1], letters[:-3]]).take(likely)
    # Row 0 takes what is in the head, and the false alarms.
    rows = (spaced == _NEWLINE).nonzero()[0][head.count(SENTENCE_END) - 1 :].searchsorted(places)
    present = np.zeros((sentences + 1, len(asked)), bool)
    present[rows * (asked[columns] == hashes[likely]), columns] = True
    return present[1:], [len(question.worth), *accumulate(map(len, wanted))]


def _joined(hashes: Hashes, distance: int) -> Hashes:
    return (hashes[:-distance] * _OTHER_MIX + hashes[distance:]) * _MIX


def _coverage(question: Question, rows: Matrix, in_passage: NDArray[np.bool_], ends: list[int]) -> Matrix:
    """The share of the question that each row has, for each of `_UNITS`."""
    words, terms, pairs, _ = ends
    worth = np.array(list(question.worth.values()), np.float32)
    having = np.add.reduce(in_passage)
    rarity = np.log((len(in_passage) + 1) / (having + 0.5)) * (having > 0) + 0.2  # what few have tells them apart
    weights = np.zeros((len(rarity), len(_UNITS)), np.float32)
    weights[:words, 0] = worth
    weights[:words, 1] = worth * rarity[:words]
    weights[terms:pairs, 2] = rarity[terms:pairs]
    weights[pairs:, 3] = rarity[pairs:]
    covered = rows @ (weights / (np.add.reduce(weights) + 1e-6))

    standing_for = np.zeros((terms - words, words), np.float32)
    for row, (_, column, closeness) in enumerate(question.synonyms):
        standing_for[row, column] = closeness
    covered[:, 4] = (np.minimum(rows[:, words:terms] @ standing_for, 0.8) * (1 - rows[:, :words])) @ worth
    return covered


def measure_closely(question: Question, candidate: PassageCandidate, best_sentence: int) -> tuple[float, ...]:
    """The rest of `FEATURES`."""
    title, passage, _ = candidate
    early = in_title = 0.0
    for term, worth in question.worth.items():
        if (place := passage.find(needle := f" {term} ")) >= 0:
            early += worth * _EARLY / (_EARLY + place)
        if needle in title:
            in_title += worth
    name, both, sentence = title.partition(SENTENCE_END)[0], title + passage, passage.split(SENTENCE_END)[best_sentence]
    return (
        len(name) > 1 and name in question.wording,
        in_title,
        early,
        sum([worth for noun, worth in question.compounds.items() if _has_whole(both, noun)]),
        _other_subject(question, passage),
        any(sign.search(sentence) for sign in question.signs_of_answer),
    )


def _has_whole(terms: str, noun: str) -> bool:
    """Not just as a piece of a longer one, as 保護 is of 保護者."""
    place = -1
    while (place := terms.find(noun, place + 1)) >= 0:
        if not (_NOUN_BEFORE.match(terms, place) or _NOUN_AFTER.match(terms, place + len(noun))):
            return True
    return False


def _other_subject(question: Question, passage: str) -> float:
    """How much of what comes before the first は is not in the question."""
    subject = set(filter(_TELLING.search, _SUBJECT.findall(passage[:84])[0].split()))
    return len(subject.difference(question.worth)) / (len(subject) + 2)
