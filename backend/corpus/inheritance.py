"""What counts against a page because of other pages: a moderator ruled on its text, or it leads to a stopped page.

It is looked up whenever a page is judged. Whatever changes the answer marks the pages concerned as stale, so no such
change costs a sweep of the corpus.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from django.db.models import BooleanField, ExpressionWrapper, Q
from django.utils import timezone

from analysis.batches import batched
from backend.corpus.judge import current_judge
from backend.corpus.models import STALE, BlockedText, Forward, Page, PageQuerySet, Ruling, State
from backend.driver import placeholders, select
from backend.policy.current import Policy
from filters.findings import Finding, Rating, Stage, Verdict

COPY, VERSION, FORWARD = "copy", "version", "forward"
"""The rules of this stage's findings. The evidence of each is the other page's address."""

_MAX_HOPS = 5
_URLS_PER_QUERY = 500
_VERDICT_OF = {State.BLOCKED: Verdict.BLOCK, State.REVIEW: Verdict.REVIEW}
_RATED_MATURE = Q(rating_ruling=Rating.MATURE)
_RULED_RELATIVE = """
    SELECT 1 FROM corpus_blockedtext WHERE text_key IN ({keys})
    UNION ALL SELECT 1 FROM corpus_page WHERE (text_key IN ({keys}) OR "group" IN ({groups}))
        AND (ruling <> '' OR rating_ruling <> '' OR text_key IN (SELECT text_key FROM corpus_blockedtext))
    LIMIT 1"""


class Heir(Protocol):
    @property
    def url(self) -> str: ...
    @property
    def text_key(self) -> str: ...
    @property
    def group(self) -> int | None: ...


def inherited_findings(pages: Sequence[Heir], policy: Policy) -> dict[str, list[Finding]]:
    """By URL, for those of the pages that inherit anything."""
    findings = defaultdict(list)
    for url, finding in (*_from_ruled_texts(pages), *_from_forwards([page.url for page in pages], policy)):
        findings[url].append(finding)
    return dict(findings)


def _from_ruled_texts(pages: Sequence[Heir]) -> Iterator[tuple[str, Finding]]:
    keys, groups = {page.text_key for page in pages}, {page.group for page in pages} - {None}
    if not _may_have_ruled_relatives(keys, groups):
        return
    now = timezone.now()
    former = BlockedText.objects.exclude(until__lte=now)
    formerly_at = dict(former.filter(text_key__in=keys).values_list("text_key", "page__url"))
    is_blocked = (Q(ruling=Ruling.BLOCK) & ~Q(ruling_until__lte=now)) | Q(text_key__in=former.values("text_key"))
    relatives = Page.objects.filter(Q(text_key__in=keys) | Q(group__in=groups)).filter(is_blocked | _RATED_MATURE)
    ruled = relatives.annotate(blocked=ExpressionWrapper(is_blocked, BooleanField())).order_by("id")
    blocked_at: dict[object, list[str]] = defaultdict(list)
    mature_at: dict[object, list[str]] = defaultdict(list)
    for url, key, group, blocked in ruled.values_list("url", "text_key", "group", "blocked"):
        for shared in {key, group} - {None}:
            (blocked_at if blocked else mature_at)[shared].append(url)

    def another(page: Heir, urls: list[str]) -> str | None:
        return next((url for url in urls if url != page.url), None)

    for page in pages:
        if source := formerly_at.get(page.text_key) or another(page, blocked_at[page.text_key]):
            yield page.url, _finding(COPY, Verdict.BLOCK, source)
        elif source := another(page, blocked_at[page.group]):
            yield page.url, _finding(VERSION, Verdict.REVIEW, source)
        if source := another(page, mature_at[page.text_key]):
            yield page.url, _finding(COPY, Rating.MATURE, source)
        elif source := another(page, mature_at[page.group]):
            yield page.url, _finding(VERSION, Rating.MATURE, source)


def _may_have_ruled_relatives(keys: Collection[str], groups: Collection[int | None]) -> bool:
    """Few pages have, and while a sweep runs every search asks. The ORM's queries take ten times as long."""
    keyed, grouped = (",".join(["%s"] * len(values)) or "NULL" for values in (keys, groups))
    return bool(select(_RULED_RELATIVE.format(keys=keyed, groups=grouped), [*keys, *keys, *groups]))


def _from_forwards(urls: list[str], policy: Policy) -> Iterator[tuple[str, Finding]]:
    edges = _walk(urls, "origin", "target")
    if not edges:
        return
    targets = {target for each in edges.values() for target in each}
    stopped = dict(_stopped(targets, policy.for_pages(targets)))
    for url in urls if stopped else ():
        reached = {url}
        for _ in range(_MAX_HOPS):
            reached |= {target for origin in reached for target in edges.get(origin, ())}
        for target in sorted((reached - {url}) & stopped.keys()):
            yield url, _finding(FORWARD, stopped[target][0], target, stopped[target][1])


def _stopped(urls: Collection[str], policy: Policy) -> Iterator[tuple[str, tuple[Verdict, str]]]:
    """With verdict and category. What a page inherits by forwarding is left out, or two that frame each other would
    keep each other blocked."""
    ruled = {url: finding for url in urls if (finding := policy.url_finding(url))}
    yield from ((url, (Verdict.BLOCK, finding.category)) for url, finding in ruled.items())
    settled = Q(state=State.PUBLISHED, policy_version=policy.version, judge=current_judge())
    for batch in batched(set(urls) - ruled.keys(), _URLS_PER_QUERY):
        doubtful = Page.objects.filter(url__in=batch).exclude(settled)
        if not (pages := list(doubtful.select_related("body"))):
            continue
        judging = policy.inheriting({url: [finding] for url, finding in _from_ruled_texts(pages) if finding.verdict})
        for page in pages:
            judgement = judging.rescreen(page.content(), page.stored_findings(), page.grounds_for(current_judge()))
            if verdict := _VERDICT_OF.get(page.state_under(replace(judgement, junk=False))):
                yield page.url, (verdict, judgement.causes[0].category if judgement.causes else "")


def _finding(rule: str, action: Verdict | Rating, source: str, category: str = "") -> Finding:
    return Finding(Stage.INHERITED, category, 1.0, rule, action, evidence=source)


def _walk(urls: Iterable[str], start: str, end: str) -> dict[str, list[str]]:
    """The forwards that lead on from these addresses, or with the ends swapped, those that lead up to them."""
    edges: dict[str, list[str]] = defaultdict(list)
    seen = frontier = set(urls)
    for _ in range(_MAX_HOPS):
        query = f"SELECT {start}, {end} FROM corpus_forward WHERE {start} IN ({{}})"  # asked by every search in a sweep
        batches = batched(frontier, _URLS_PER_QUERY)
        rows = [row for batch in batches for row in select(query.format(placeholders(batch)), batch)]
        for near, far in rows:
            edges[near].append(far)
        frontier = {far for _, far in rows} - seen
        seen = seen | frontier
    return edges


def record_forwards(forwards: Mapping[str, Collection[str]]) -> None:
    """Note where each address now takes its visitors. Call it inside a transaction."""
    stored = defaultdict(set)
    for origin, target in Forward.objects.filter(origin__in=forwards).values_list("origin", "target"):
        stored[origin].add(target)
    if changed := [origin for origin, targets in forwards.items() if set(targets) != stored[origin]]:
        Forward.objects.filter(origin__in=changed).delete()
        Forward.objects.bulk_create(Forward(origin=url, target=to) for url in changed for to in set(forwards[url]))
        Page.objects.filter(url__in=changed).revise(policy_version=STALE)
        unsettle_forwarders(changed)


def keep_block(page: Page) -> None:
    """Call it before a blocked page's text is replaced."""
    BlockedText.objects.update_or_create(page=page, text_key=page.text_key, defaults={"until": page.ruling_until})


def lift_kept_blocks(page: Page) -> None:
    """A moderator who takes a page's block back means the texts that it had under that block too."""
    kept = BlockedText.objects.filter(page=page)
    unsettle_copies(list(kept.values_list("text_key", flat=True)))
    kept.delete()


def end_expired_blocks() -> int:
    expired = BlockedText.objects.filter(until__lte=timezone.now())
    keys = list(expired.values_list("text_key", flat=True)[:_URLS_PER_QUERY])
    if keys:  # reading first keeps an idle step from taking SQLite's write lock
        unsettle_copies(keys)
        expired.filter(text_key__in=keys).delete()
    return len(keys)


def unsettle_heirs(pages: Sequence[Page]) -> None:
    """Call it in the transaction that stores pages which were judged alone."""
    urls = [page.url for page in pages]
    forwarding = Forward.objects.filter(origin__in=urls).values_list("origin", flat=True)
    if heirs := {*forwarding, *(url for url, _ in _from_ruled_texts(pages))}:
        _unsettle(Page.objects.filter(url__in=heirs))


def unsettle_groups(groups: Collection[int]) -> None:
    """Call it before pages leave these groups, and after pages have joined them."""
    is_blocked = Q(ruling=Ruling.BLOCK) | Q(text_key__in=BlockedText.objects.values("text_key"))
    ruled = Page.objects.filter(is_blocked | _RATED_MATURE, group__in=groups)
    if concerned := set(ruled.values_list("group", flat=True)):
        _unsettle(Page.objects.filter(group__in=concerned))


def unsettle_forwarders(urls: Iterable[str]) -> None:
    """Call it when the pages at these addresses have been stopped or freed."""
    origins = {origin for each in _walk(urls, "target", "origin").values() for origin in each}
    for batch in batched(origins, _URLS_PER_QUERY):
        Page.objects.filter(url__in=batch).revise(policy_version=STALE)


def unsettle_copies(keys: Collection[str], but: Page | None = None) -> None:
    """Call it when a moderator's block or mature rating of these texts begins or ends. It reaches their versions."""
    copies = Page.objects.filter(text_key__in=keys)
    groups = set(copies.values_list("group", flat=True)) - {None}
    _unsettle(Page.objects.filter(Q(text_key__in=keys) | Q(group__in=groups)).exclude(id=but.id if but else 0))


def _unsettle(pages: PageQuerySet) -> None:
    unsettle_forwarders(pages.values_list("url", flat=True))
    pages.revise(policy_version=STALE)
