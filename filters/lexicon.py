"""Stage 2: listed terms."""

from collections.abc import Iterator
from functools import partial

from filters.content import TEXT_FIELDS, Content
from filters.findings import Finding, Stage, Verdict
from lexicons.sensitive.matcher import Matcher


def term_findings(content: Content, matcher: Matcher) -> Iterator[Finding]:
    """One finding a hit. Its rule is the term as listed, and its evidence the term as the page wrote it."""
    for field in TEXT_FIELDS:
        text = getattr(content, field)
        for term, start, end in matcher.find(text, partial(content.analysis, field)):
            action = Verdict(term.action) if term.action else None
            yield Finding(
                Stage.LEXICON, term.category, term.weight, term.text, action, field, start, end, text[start:end]
            )
