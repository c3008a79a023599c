from collections.abc import Sequence

from analysis.tokens import analyse
from analysis.words import Word
from console.evidence.excerpts import Excerpt
from console.evidence.grounds import Ground
from filters.findings import Stage


def suggested_exceptions(causes: Sequence[Ground]) -> list[tuple[str, Excerpt, str]]:
    """Each term that counts against a page, where it stands, and a phrase to offer as its exception."""
    hits = {g.finding.rule: g.excerpt for g in causes if g.finding.stage == Stage.LEXICON and g.excerpt}
    return [(term, excerpt, _phrase_around(excerpt)) for term, excerpt in hits.items()]


def _phrase_around(excerpt: Excerpt) -> str:
    """The match with what leads up to it from the last content word, or else what follows it up to the next."""
    before = _until_content(analyse(excerpt.before).words[::-1])
    after = [] if before else _until_content(analyse(excerpt.after).words)
    return "".join([*reversed(before), excerpt.match, *after])


def _until_content(words: Sequence[Word]) -> list[str]:
    for count, word in enumerate(words[:3], 1):
        if not word.surface.isalnum():
            break
        if word.is_content:
            return [each.surface for each in words[:count]]
    return []
