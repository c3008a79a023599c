"""Crawled pages that an essay may have been taken from. The essay is only ever a query, and queries are not kept."""

from typing import NamedTuple

from analysis.essays.passages import share_of, shared_passages
from analysis.essays.probes import probes
from analysis.essays.wording import Wording, wording_of
from backend.search.find import Options, search

_RESULTS_PER_PROBE = 3
_MAX_SOURCES = 5


class Source(NamedTuple):
    page: int
    share: float
    """How much of the essay stands in the page."""


def find_sources(essay: Wording) -> list[Source]:
    """The fullest first. Only a page whose snippet already shares a passage is read whole."""
    candidates = {
        result.page.id: result.page
        for probe in probes(essay)
        for result in search(probe, Options(limit=_RESULTS_PER_PROBE)).results
        if shared_passages(wording_of(probe), wording_of(result.snippet().text))
    }
    sources = [
        Source(page.id, share_of(essay, shared_passages(essay, wording_of(page.text)))) for page in candidates.values()
    ]
    return sorted((source for source in sources if source.share), key=lambda source: -source.share)[:_MAX_SOURCES]
