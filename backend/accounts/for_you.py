"""Pages to read next: those whose words the learner mostly knows, on topics that they have read about."""

from collections.abc import Collection
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import Q

from analysis.semantic.topics import keywords
from analysis.tokens import analyse
from backend.accounts.identity import learner_of
from backend.accounts.library import shown_to
from backend.accounts.models import HistoryItem, KeptWord, WordStatus
from backend.accounts.vocabulary import vocabulary_of
from backend.corpus.audience import Audience
from backend.corpus.gate import Shown
from backend.search.find import search
from backend.search.results import Filters, Options
from backend.search.similar import pages_about
from lexicons.jlpt.coverage import OPENING

CANDIDATES = 40
"""From each of two sources: the learner's topics, and the newest pages."""
INTEREST_WEIGHT = 0.15
"""The page closest to the learner's topics ranks as if they knew 15 more words in 100."""
_LONGEST = {5: 1_500, 4: 3_000}
"""In characters, by level: a beginner should reach the end."""
_RECENT_PAGES = 5
_MOST_SKIPPED = 200


@dataclass(frozen=True, slots=True)
class Suggestion:
    page: Shown
    known_share: float
    interest: float
    """From 0 to 1: how close it is to what the learner has read and saved."""


def suggest(user: User, count: int, audience: Audience) -> list[Suggestion]:
    level = learner_of(user).level
    vocabulary = vocabulary_of(user, level)
    levels = frozenset(range(max(1, level - 1), min(5, level + 1) + 1))
    near = Filters(audience, levels=levels, max_length=_LONGEST.get(level))
    wanted = CANDIDATES + user.history.all()[:_MOST_SKIPPED].count()
    topical = _unread(user, pages_about(_topics(user, audience), near, wanted))[:CANDIDATES]
    interest = {page.id: 1 - rank / len(topical) for rank, page in enumerate(topical)}
    pages = _unread(user, [*topical, *_browse(Options(near, "newest", limit=wanted))])
    if len(pages) < count:
        pages = _unread(user, [*pages, *_browse(Options(Filters(audience), sort="easiest", limit=wanted))])
    suggestions = [
        Suggestion(page, vocabulary.known_share(page.opening_words), interest.get(page.id, 0))
        for page in pages[: 2 * CANDIDATES]
    ]
    return sorted(suggestions, key=lambda each: -each.known_share - INTEREST_WEIGHT * each.interest)[:count]


def _topics(user: User, audience: Audience) -> list[str]:
    recent = (
        HistoryItem.objects.filter(user=user).order_by("-read_at").values_list("page_id", flat=True)[:_RECENT_PAGES]
    )
    saved = KeptWord.objects.filter(user=user, status=WordStatus.SAVED).order_by("-id")
    lemmas = list(saved.values_list("lemma", flat=True)[:10])
    for page in shown_to(user, recent, audience).values():
        lemmas += [keyword.lemma for keyword in keywords(analyse(page.text[:OPENING]), 5)]
    return lemmas


def _browse(options: Options) -> list[Shown]:
    return [result.page for result in search("", options).results]


def _unread(user: User, pages: Collection[Shown]) -> list[Shown]:
    """One version of each text, and none of a text that has been read in any version."""
    groups = [page.group for page in pages if page.group is not None]
    visits = user.history.filter(Q(page_id__in=[page.id for page in pages]) | Q(page__group__in=groups))
    seen = {(group, None) if group else (None, page_id) for page_id, group in visits.values_list("page", "page__group")}
    unread = []
    for page in pages:
        text = (page.group, None) if page.group else (None, page.id)
        if text not in seen:
            seen.add(text)
            unread.append(page)
    return unread
