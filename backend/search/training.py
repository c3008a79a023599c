"""Fitting the reranker on questions with known answers, in scratch indexes that leave the installation alone."""

import csv
import tempfile
import zlib
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from analysis.terms import passage_end, terms_of
from analysis.tokens import analyse
from backend.search.compiling import passages_with_some
from backend.search.engines import Engine, IndexedPage
from backend.search.engines.tantivy import TantivyEngine
from backend.search.indexed_pages import passage_terms
from backend.search.partial_matches import FIRST_PASSAGES
from backend.search.query.interpretation import interpret
from backend.search.query.model import Query, Vocabularies
from backend.search.ranking.features import Matrix, PassageCandidate, measure
from backend.search.ranking.model import WEIGHTS, Reranker
from backend.search.ranking.question import USUAL_CHANCE, Question, content_terms
from backend.search.results import Filters
from extraction.json_lines import read_json_lines

ANSWERS = WEIGHTS.with_name("answers.tsv")
"""Model-written help pages. Unlike quiz questions, theirs are seldom in the answer's own words."""
_ANSWERS_SHARE = 0.3
"""Of the loss, however many other questions there are."""
_PENALTY = 1e-4
_FEWEST_ASKINGS = 8
_NO_LEXICON = Vocabularies(lambda sounds: {}, lambda english: [])


class Asked(NamedTuple):
    query: Query
    answers: set[int]
    """Numbers of pages."""
    held_out: bool


class Collection(NamedTuple):
    pages: list[tuple[str, str]]
    """Each title and text, as stored terms."""
    questions: list[Asked]


class Trial(NamedTuple):
    features: Matrix
    answer: int | None
    """Which candidate is the right page, if any."""
    held_out: bool


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="with corpus.jsonl.gz and queries.jsonl.gz")
    parser.add_argument("--output", type=Path, default=WEIGHTS)


def run_training(folder: Path, output: Path, **options: object) -> str:
    """The reranker, on questions with known answers. One article in five is kept out and reported on."""
    collections = {folder.name: _from_folder(folder), "help pages": _help_pages()}
    chances = _chances(list(collections.values()))
    trials = {name: list(_trials(collection, chances)) for name, collection in collections.items()}
    given, own = ([each for each in some if not each.held_out and each.answer is not None] for some in trials.values())
    if not given or not any(each.held_out for each in trials[folder.name]):
        raise ValueError("there are too few articles to keep some out and train on the rest")
    shares = [(1 - _ANSWERS_SHARE) / len(given)] * len(given) + [_ANSWERS_SHARE / len(own)] * len(own)
    weights = _fit(given + own, np.array(shares))
    Reranker(weights, chances).save(output)
    reports = (_report(name, [each for each in some if each.held_out], weights) for name, some in trials.items())
    return "\n".join([f"Fitted on {len(given) + len(own):,} questions.", *reports])


def is_held_out(title: str) -> bool:
    """One article in five, with all of its questions."""
    return zlib.crc32(title.encode()) % 5 == 0


def _from_folder(folder: Path) -> Collection:
    """It has corpus.jsonl.gz, of id, title and text; and queries.jsonl.gz, of query and the relevant ids."""
    corpus = list(read_json_lines(folder / "corpus.jsonl.gz"))
    numbers = {page["id"]: number for number, page in enumerate(corpus)}
    questions = []
    for row in read_json_lines(folder / "queries.jsonl.gz"):
        answers = {numbers[each] for each in row["relevant"]}
        questions.append(_asked(row["query"], answers, corpus[min(answers)]["title"]))
    return Collection([(_terms(page["title"]), _terms(page["text"])) for page in corpus], questions)


def _help_pages() -> Collection:
    with ANSWERS.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return Collection(
        [(_terms(""), _terms(row["answer"].replace("\\n", "\n"))) for row in rows],
        [_asked(row["question"], {number}, row["subject"]) for number, row in enumerate(rows)],
    )


def _asked(question: str, answers: set[int], article: str) -> Asked:
    return Asked(interpret(question, _NO_LEXICON), answers, is_held_out(article))


def _terms(text: str) -> str:
    return terms_of(analyse(text)).string


def _chances(collections: list[Collection]) -> dict[str, float]:
    """How often a term of a question is in its answer, for those that clearly fall short of the usual."""
    asked: Counter[str] = Counter()
    answered: Counter[str] = Counter()
    for pages, questions in collections:
        for query, answers, _ in (each for each in questions if not each.held_out):
            terms, answer = content_terms(query), "".join(pages[min(answers)])
            asked.update(terms.keys())
            answered.update(term for term in terms if f" {term} " in answer)
    often = sorted(term for term, count in asked.items() if count >= _FEWEST_ASKINGS)
    chances = {term: round((answered[term] + 4 * USUAL_CHANCE) / (asked[term] + 4), 2) for term in often}
    return {term: chance for term, chance in chances.items() if chance < USUAL_CHANCE - 0.15}


def _trials(collection: Collection, chances: dict[str, float]) -> Iterator[Trial]:
    pages, questions = collection
    with tempfile.TemporaryDirectory() as scratch:
        engine = TantivyEngine(Path(scratch, "index"))
        engine.create()
        engine.write(
            (IndexedPage(n, "", "", "", "", "", passage_terms(*page), [], {}) for n, page in enumerate(pages)), ()
        )
        for query, answers, held_out in tqdm(questions, unit=" questions", disable=None):
            question = Question(query, chances)
            ranked = _candidates(engine, query, question, pages)
            answer = next((place for place, number in enumerate(ranked) if number in answers), None)
            features = measure(question, list(ranked.values())) if ranked else np.zeros((0, 0), np.float32)
            yield Trial(features, answer, held_out)


def _candidates(
    engine: Engine, query: Query, question: Question, pages: list[tuple[str, str]]
) -> dict[int, PassageCandidate]:
    ranked: dict[int, PassageCandidate] = {}
    for number, start, score in engine.search(passages_with_some(question.boosts, query, Filters()), FIRST_PASSAGES):
        title, terms = pages[number]
        ranked.setdefault(number, PassageCandidate(title, terms[start : passage_end(terms, start)], score))
    return ranked


def _fit(trials: Sequence[Trial], shares: np.ndarray) -> Matrix:
    """The weights under which a softmax over each trial's candidates best picks the right one."""
    from scipy.optimize import minimize

    rows = np.concatenate([trial.features for trial in trials]).astype(np.float64)
    sizes = np.array([len(trial.features) for trial in trials])
    firsts = sizes.cumsum() - sizes
    right = firsts + np.array([trial.answer for trial in trials])

    def loss(weights: Matrix) -> tuple[float, Matrix]:
        scores = rows @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, firsts).repeat(sizes))
        chances = odds / np.add.reduceat(odds, firsts).repeat(sizes)
        gradient = (chances * shares.repeat(sizes)) @ rows - shares @ rows[right]
        return -shares @ np.log(chances[right]) + _PENALTY * weights @ weights, gradient + 2 * _PENALTY * weights

    return minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x.astype(np.float32)


def _report(name: str, trials: list[Trial], weights: Matrix) -> str:
    answered = [trial for trial in trials if trial.answer is not None]
    by_engine = sum(trial.answer == 0 for trial in answered) / len(trials)
    reranked = sum((trial.features @ weights).argmax() == trial.answer for trial in answered) / len(trials)
    return f"R@1 on the {len(trials):,} kept out of {name}: {by_engine:.3f} by BM25, {reranked:.3f} reranked."
