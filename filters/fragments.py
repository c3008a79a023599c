"""A sentence, snippet, collocation or completion that leaves its page has to be fit without it."""

from dataclasses import replace
from functools import cache
from itertools import takewhile
from math import inf

from analysis.sentences import sentence_spans
from filters.chain import Rules
from filters.content import Content
from filters.findings import Finding, Judgement, Rating, Verdict
from filters.lexicon import term_findings
from filters.meaning.model import load_model
from filters.meaning.stage import meaning_findings
from filters.weighing import Thresholds, weigh
from lexicons.sensitive.starter import CATEGORIES
from lexicons.sensitive.terms import ORDINARY, STRONG

MAX_FRAGMENT = 160
"""A longer sentence is shown only in part."""
_MOST_JUDGED_AHEAD = 12


def fragment_rating(text: str, rules: Rules) -> Rating | None:
    """Who may be shown a short text on its own: None for nobody.

    No page is there to excuse a word, so any term that is more than an everyday word counts. A text without a term,
    which is nearly every one, costs one pass of the automaton.
    """
    content = Content(text=text)
    hits = list(term_findings(content, rules.matcher))
    if not hits:
        return Rating.EVERYONE
    judgement = weigh([*hits, *meaning_findings(content, load_model(rules.meaning_model))], rules.thresholds)
    limits = {hit: rules.thresholds.get(hit.category, Thresholds()) for hit in hits if hit.weight > ORDINARY}
    if judgement.verdict != Verdict.ALLOW or any(_is_offensive(hit) and limits[hit].review < inf for hit in limits):
        return None
    is_mature = any(hit.category in CATEGORIES and limits[hit].mature < inf for hit in limits)
    return Rating.MATURE if is_mature else judgement.rating


def with_doubtful_words(judgement: Judgement, text: str, rules: Rules) -> Judgement:
    """Judges a page's sentences ahead, and keeps of its `hit_words` only those that a request must look out for.

    Those that matter only for children come after an empty line.
    """
    if not judgement.hit_words or judgement.verdict != Verdict.ALLOW:  # few stopped pages are ever quoted
        return judgement
    sentences = [text[start:end] for start, end in sentence_spans(text)]
    rating_of = cache(lambda sentence: fragment_rating(sentence, rules) if len(sentence) <= MAX_FRAGMENT else None)

    def ratings_with(word: str) -> set[Rating | None]:
        own = [sentence for sentence in sentences if word in sentence]
        return set(map(rating_of, own)) if 0 < len(own) <= _MOST_JUDGED_AHEAD else {None}

    words = judgement.hit_words.split("\n")
    ratings = {word: ratings_with(word) if len(words) <= _MOST_JUDGED_AHEAD else {None} for word in words}
    for_all = [word for word in words if None in ratings[word]]
    for_children = [word for word in words if Rating.MATURE in ratings[word] and word not in for_all]
    return replace(judgement, hit_words="\n".join([*for_all, "", *for_children] if for_children else for_all))


def doubtful_words(hit_words: str, *, may_see_mature: bool) -> list[str]:
    """From what `with_doubtful_words` kept. A fragment of the page that has none of them is fit for this reader."""
    words = hit_words.splitlines()
    return list(takewhile(bool, words) if may_see_mature else filter(None, words))


def _is_offensive(hit: Finding) -> bool:
    """A slur is no model for anyone, however old the story that it comes from."""
    return hit.category == "hate" or (hit.category in CATEGORIES and hit.weight >= STRONG)
