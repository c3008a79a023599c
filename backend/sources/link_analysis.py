"""What the link graph says about each crawled page: its authority, and what links call it."""

from analysis.batches import batched
from backend.corpus.links import set_link_evidence
from backend.corpus.models import Page
from backend.jobs.locks import exclusive
from backend.sources.link_graph import LinkGraph
from backend.sources.models import Crawl, Resource

WORTHWHILE_CHANGE = 0.005
_BATCH = 200


def analyse_links() -> int:
    """Rank the whole graph again once finished crawls have changed enough of it. Returns the number of changes."""
    with exclusive("link-analysis"):
        busy = Crawl.objects.filter(finished_at=None).values("source")
        changed = list(Resource.objects.filter(ranked=False).exclude(source__in=busy).values_list("pk", flat=True))
        if not changed or len(changed) < Resource.objects.count() * WORTHWHILE_CHANGE:
            return 0
        _rank(LinkGraph())
        for batch in batched(changed, _BATCH):
            Resource.objects.filter(pk__in=batch).update(ranked=True)
    return len(changed)


def _rank(graph: LinkGraph) -> None:
    from backend.sources.pagerank import authorities, pagerank  # SciPy stays out of start-up

    authority = authorities(pagerank(graph.targets, graph.starts)).tolist()
    for batch in batched(enumerate(graph.urls), _BATCH):
        nodes = {url: node for node, url in batch}
        pages = Page.objects.filter(url__in=nodes).values_list("pk", "url")
        set_link_evidence({pk: (authority[nodes[url]], "\n".join(graph.anchors[nodes[url]])) for pk, url in pages})
