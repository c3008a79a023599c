"""What the link graph says about a page."""

from django.db import transaction
from django.db.models import F

from analysis.terms import terms_of
from analysis.tokens import analyse
from backend.corpus.models import Body, Page

_MAX_ANCHOR_TEXT = 500


def set_link_evidence(evidence: dict[int, tuple[float, str]]) -> None:
    """Store each page's authority and anchor text. Only new anchor text has it indexed again."""
    anchors = {page_id: terms_of(analyse(text[:_MAX_ANCHOR_TEXT])).string for page_id, (_, text) in evidence.items()}
    stored = Body.objects.filter(page_id__in=evidence).values_list("page_id", "anchor_terms")
    changed = [page_id for page_id, terms in stored if terms.strip() != anchors[page_id].strip()]
    with transaction.atomic():
        pages = [Page(id=page_id, authority=authority) for page_id, (authority, _) in evidence.items()]
        Page.objects.bulk_update(pages, ["authority"])
        bodies = [Body(page_id=page_id, anchor_terms=anchors[page_id]) for page_id in changed]
        Body.objects.bulk_update(bodies, ["anchor_terms"])
        Page.objects.filter(id__in=changed).update(revision=F("revision") + 1)
