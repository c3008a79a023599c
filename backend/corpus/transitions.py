"""Every change of a stored page, each with a name. No other app writes one."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.expressions import Combinable
from django.utils import timezone

from analysis.batches import batched
from analysis.terms import terms_of
from analysis.tokens import analyse
from backend.corpus.inheritance import lift_kept_blocks, unsettle_copies, unsettle_forwarders, unsettle_groups
from backend.corpus.models import STALE, Body, Page, Ruling, State, Tag, Thumbnail
from backend.corpus.sql import insert
from backend.corpus.verdicts import JUDGED_FIELDS, judge_again
from backend.policy.automatic import block_automatically, lift_automatic_blocks
from backend.policy.current import current_policy
from filters.findings import Finding, Rating, Stage, cause_keys
from lexicons.difficulty import Assessment

_MAX_ANCHOR_TEXT = 500
_IDS_PER_UPDATE = 5_000
_KEPT_BY_A_RECRAWL = ("id", "revision")


def page_ids(urls: Iterable[str]) -> dict[str, int]:
    return dict(Page.objects.filter(url__in=list(urls)).values_list("url", "id"))


def save_contents(pages: Sequence[tuple[Page, dict[str, object]]]) -> None:
    """Store new and recrawled pages, each with the fields of its body. The caller has locked them."""
    recrawled = [(page, body) for page, body in pages if page.id]
    new = [(page, body) for page, body in pages if not page.id]
    names = [field.attname for field in Page._meta.concrete_fields if field.name not in _KEPT_BY_A_RECRAWL]
    for page, body in recrawled:
        Page.objects.filter(id=page.id).revise(**{name: getattr(page, name) for name in names})
        Body.objects.filter(page=page).update(**body)
    insert([page for page, _ in new])
    ids = page_ids(page.url for page, _ in new)
    for page, _ in new:
        page.id = ids[page.url]
    insert([Body(page_id=page.id, **body) for page, body in new])
    Tag.objects.filter(page__in=[page for page, _ in recrawled]).delete()
    insert([Tag(page_id=page.id, name=name) for page, _ in pages for name in page.tags.splitlines()])
    follow_verdicts([page for page, _ in recrawled] + [page for page, _ in new if page.state != State.PUBLISHED])


def replace_thumbnails(pages: Collection[Page], thumbnails: Iterable[Thumbnail]) -> None:
    Thumbnail.objects.filter(page__in=pages).delete()
    Thumbnail.objects.bulk_create(thumbnails)


def save_verdict(page: Page) -> bool:
    """Store a page's new verdict, unless the page has changed since it was read."""
    values = {name: getattr(page, name) for name in JUDGED_FIELDS}
    saved = Page.objects.filter(id=page.id, revision=page.revision).revise(**values)
    page.revision += saved
    return bool(saved)


def follow_verdicts(pages: Collection[Page]) -> None:
    """Call it in the transaction that stops or frees these pages."""
    update_automatic_blocks(pages)
    unsettle_forwarders(page.url for page in pages)


def update_automatic_blocks(pages: Iterable[Page]) -> None:
    """Keep the crawler away from pages that are blocked for their content, and only from those."""
    listed = [page for page in pages if page.listed]
    blocked = {
        page.url: page.category
        for page in listed
        if page.state == State.BLOCKED and not page.ruling and page.stage not in (Stage.URL, Stage.INHERITED)
    }
    block_automatically(blocked)
    lift_automatic_blocks([page.url for page in listed if page.url not in blocked])


def withdraw(urls: Iterable[str]) -> int:
    """Take pages that their site has removed, or asked us not to index, out of sight. Their text is kept."""
    pages = Page.objects.filter(url__in=list(urls)).exclude(state=State.GONE)
    return pages.revise(state=State.GONE, state_since=timezone.now())


class PageChangedError(Exception):
    """The page was recrawled, judged again or ruled on after the moderator saw it."""


def restore_ruling(page_id: int, text_digest: str, **fields: object) -> bool:
    """Put back an earlier ruling, unless the page's text has changed. The page is left for the gate to judge."""
    page = Page.objects.filter(id=page_id, text_digest=text_digest)
    unsettle_copies(list(page.values_list("text_key", flat=True)))
    return bool(page.revise(**fields, policy_version=STALE, grounds=""))


def rule_on(page: Page, ruling: str, until: datetime | None = None) -> None:
    """Approve or block `page`, or with "" hand it back to the filters.

    An approval covers the causes that `page` holds now, which are those that the moderator saw.
    """
    was_blocked = page.ruling == Ruling.BLOCK
    page.ruling, page.ruling_until = ruling, until if ruling else None
    page.ruling_covers = cause_keys(map(Finding.from_json, page.causes)) if ruling == Ruling.APPROVE else []
    judge_again(page, current_policy())
    with transaction.atomic():
        if not save_verdict(page):
            raise PageChangedError(page.url)
        if was_blocked and ruling != Ruling.BLOCK:
            lift_kept_blocks(page)
        if was_blocked or ruling == Ruling.BLOCK:
            unsettle_copies([page.text_key], but=page)
        follow_verdicts([page])


def rate(page: Page, rating: str) -> None:
    """Rate `page`, or with "" leave that to the filters. As with an approval, only the causes seen are overruled."""
    reaches_copies = Rating.MATURE in (page.rating_ruling, rating)
    page.rating_ruling = rating
    page.rating_covers = cause_keys(map(Finding.from_json, page.rating_causes)) if rating == Rating.EVERYONE else []
    judge_again(page, current_policy())
    with transaction.atomic():
        if not save_verdict(page):
            raise PageChangedError(page.url)
        if reaches_copies:
            unsettle_copies([page.text_key], but=page)


def hand_on_rating(page: Page) -> None:
    """Call it before the text of a page that a moderator rated mature is replaced. Its copies keep the rating."""
    copies = Page.objects.filter(text_key=page.text_key, rating_ruling="").exclude(id=page.id)
    copies.revise(rating_ruling=Rating.MATURE, policy_version=STALE, grounds="")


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
        Page.objects.filter(id__in=changed).revise()


def make_public(page: Page) -> None:
    """Let a learner's link be found by everyone."""
    Page.objects.filter(id=page.id).revise(listed=True)
    page.refresh_from_db(fields=["listed", "revision"])


def delete_unlisted(pages: QuerySet[Page]) -> None:
    pages.filter(listed=False).delete()


def restrict_to_excerpts(urls: Collection[str], is_restricted: Combinable) -> None:
    Page.objects.filter(url__in=urls).update(excerpts_only=is_restricted)


def regroup(pages: QuerySet[Page], group: int | None) -> None:
    """Put pages in a duplicate group, or with None in none. Groups are not indexed."""
    unsettle_groups({each for each in pages.values_list("group", flat=True).distinct() if each is not None})
    pages.update(group=group)
    if group is not None:
        unsettle_groups([group])


def place_in_groups(groups: Mapping[int, int]) -> None:
    """`regroup` for many pages that are in no group, by id."""
    Page.objects.bulk_update([Page(pk=page_id, group=group) for page_id, group in groups.items()], ["group"])
    unsettle_groups(set(groups.values()))


def replace_analysis(page: Page, fields: Mapping[str, object], assessment: Assessment) -> None:
    """A page that was recrawled meanwhile is already up to date, with other text, and is left alone."""
    if Body.objects.filter(page=page).exclude(analyser_version=fields["analyser_version"]).update(**fields):
        Page.objects.filter(id=page.id).update(difficulty=assessment.difficulty, level=assessment.level)


def mark_indexed(revisions: Mapping[int, int]) -> None:
    """Record, by page id, the revision that the index now has."""
    by_revision = defaultdict(list)
    for page_id, revision in revisions.items():
        by_revision[revision].append(page_id)
    for revision, ids in by_revision.items():
        for batch in batched(ids, _IDS_PER_UPDATE):
            Page.objects.filter(id__in=batch).update(indexed_revision=revision)


def mark_prepared(digests: Mapping[int, str], preparer: str) -> set[int]:
    """Returns the ids of those that still have these digests. They stay locked until the transaction ends."""
    pages = Page.objects.filter(id__in=digests).select_for_update().order_by("id")
    unchanged = {page_id for page_id, digest in pages.values_list("id", "digest") if digests[page_id] == digest}
    Page.objects.filter(id__in=unchanged).update(prepared_by=preparer)
    return unchanged
