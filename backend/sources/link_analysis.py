"""What the link graph says about each crawled page: its authority, and what links call it."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from backend.corpus.links import set_link_evidence
from backend.corpus.models import Page, State
from backend.jobs.locks import exclusive
from backend.sources.models import Crawl, Resource

MAX_ANCHORS = 5
WORTHWHILE_CHANGE = 0.005
_BATCH = 500
_SAYS_NOTHING = re.compile(
    r"\W*(|\d+|https?://.*|(詳し?[く細]は?)?(こちら|ここ)(から|へ)?|詳細|続き(を読む)?|もっと(見る|読む)"
    r"|[次前上]の?(ページ|記事|章)?[へに]?|戻る|進む|ホーム|トップ(ページ)?(へ|に戻る)?"
    r"|目次|リンク|next|prev(ious)?|up|top|home|back|(read )?more|here)\W*",
    re.IGNORECASE,
)


def analyse_links() -> int:
    """Rank the whole graph again once finished crawls have changed enough of it. Returns the number of changes."""
    with exclusive("link-analysis"):
        busy = Crawl.objects.filter(finished_at=None).values("source")
        changed = list(Resource.objects.filter(ranked=False).exclude(source__in=busy).values_list("pk", flat=True))
        if not changed or len(changed) < Resource.objects.count() * WORTHWHILE_CHANGE:
            return 0
        _rank()
        for start in range(0, len(changed), _BATCH):
            Resource.objects.filter(pk__in=changed[start : start + _BATCH]).update(ranked=True)
    return len(changed)


def _rank() -> None:
    import numpy as np

    from backend.sources.pagerank import authorities, pagerank

    urls = [url for rows in _batches(Resource.objects.all(), "url") for _, url in rows]
    nodes = {url: node for node, url in enumerate(dict.fromkeys(urls))}
    targets, starts, anchors = _read_graph(nodes)
    authority = authorities(pagerank(np.asarray(targets), np.asarray(starts))).round(2)
    urls = list(nodes)
    for start in range(0, len(urls), _BATCH):
        pages = Page.objects.filter(url__in=urls[start : start + _BATCH]).values_list("pk", "url")
        set_link_evidence(
            {pk: (round(float(authority[nodes[url]]), 2), "\n".join(anchors[nodes[url]])) for pk, url in pages}
        )


def _read_graph(nodes: dict[str, int]) -> tuple["array[int]", "array[int]", dict[int, list[str]]]:
    """Pages that the filters stopped cast no vote, and their words do not become another page's."""
    targets, starts = array("i"), array("q", [0])
    anchors: dict[int, list[str]] = defaultdict(list)
    for rows in _batches(Resource.objects.all(), "url", "leads__links", "leads__anchors"):
        pages = Page.objects.filter(url__in=[row[1] for row in rows])
        states = dict(pages.values_list("url", "state"))
        for _, url, links, texts in rows:
            if nodes.get(url, -1) < len(starts) - 1:  # new since the nodes were counted, or another source's copy
                continue
            starts.extend([len(targets)] * (nodes[url] - len(starts) + 1))
            votes = states.get(url) not in (State.BLOCKED, State.REVIEW)
            for target, anchor in zip(links, texts, strict=True):
                if votes and target in nodes:
                    targets.append(nodes[target])
                    if states.get(url) == State.PUBLISHED:
                        _note_anchor(anchors[nodes[target]], anchor)
            starts.append(len(targets))
    starts.extend([len(targets)] * (len(nodes) + 1 - len(starts)))
    return targets, starts, anchors


def _note_anchor(anchors: list[str], anchor: str) -> None:
    if len(anchors) < MAX_ANCHORS and anchor not in anchors and not _SAYS_NOTHING.fullmatch(anchor):
        anchors.append(anchor)


def _batches(resources: QuerySet[Resource], *fields: str) -> Iterator[list[tuple[Any, ...]]]:
    """By key, since one long read would keep SQLite from folding its log back in."""
    last = 0
    while rows := list(resources.filter(pk__gt=last).order_by("pk").values_list("pk", *fields)[:_BATCH]):
        yield rows
        last = rows[-1][0]
