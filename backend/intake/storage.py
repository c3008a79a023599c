"""Writing examined pages to the database: one transaction a batch, so that a crash leaves no page half stored."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db import transaction
from django.template.defaultfilters import pluralize

from analysis.batches import batched
from backend.corpus.inheritance import keep_block, record_forwards, unsettle_heirs
from backend.corpus.models import Page, Ruling, State, Thumbnail
from backend.corpus.transitions import hand_on_rating, replace_thumbnails, save_contents
from backend.corpus.verdicts import apply_judgement, clear_ruling, set_state
from backend.duplicates.folding import save_fingerprints
from backend.intake.draft import Draft
from backend.intake.examination import Examined, ExaminedBatch
from backend.search.vocabulary import record_words
from filters.findings import Judgement, Rating, Verdict

_MOSTLY = 0.8

_IDS_PER_QUERY = 5_000


@transaction.atomic
def store(drafts: list[Draft], batch: ExaminedBatch) -> None:
    stored = Page.objects.select_for_update().in_bulk([draft.url for draft in drafts], field_name="url")
    pages = []
    for draft in drafts:
        page = stored.get(draft.url) or Page(url=draft.url, host=draft.host, listed=draft.listed)
        if draft.listed or not page.listed:  # a learner's link never replaces a public page
            _describe(page, draft, batch.pages[draft.url], batch.policy_version)
            pages.append((page, draft))
    save_contents([(page, _body(draft, batch)) for page, draft in pages])
    thumbnails = [each for page, draft in pages for each in _thumbnails(page, draft)]
    replace_thumbnails([page for page, _ in pages if page.url in stored], thumbnails)
    record_forwards({page.url: draft.forwards for page, draft in pages})
    unsettle_heirs([page for page, _ in pages])
    save_fingerprints({page.id: batch.pages[page.url].fingerprint for page, _ in pages if page.listed})
    record_words(batch.words)


def _body(draft: Draft, batch: ExaminedBatch) -> dict[str, object]:
    words = {name: getattr(draft, name) for name in ("text", "aside", "ruby", "translations")}
    return words | batch.pages[draft.url].searchable


def _describe(page: Page, draft: Draft, examined: Examined, policy_version: int) -> None:
    if page.ruling == Ruling.BLOCK and page.text_key != examined.text_key:
        keep_block(page)
    if page.rating_ruling == Rating.MATURE and page.text_key != examined.text_key:
        hand_on_rating(page)
    if page.id and page.text_digest != draft.text_digest:
        if not (page.ruling == Ruling.BLOCK and _repeats_text(page, draft)):
            clear_ruling(page)
        if not (page.rating_ruling == Rating.MATURE and _repeats_text(page, draft)):
            page.rating_ruling, page.rating_covers = "", []
    page.title, page.site_name, page.written_at = draft.title, draft.site_name, draft.written_at
    page.author, page.tags, page.credit, page.licence = draft.author, draft.tags, draft.credit, draft.licence
    page.digest, page.text_digest, page.length = draft.digest, draft.text_digest, len(draft.text)
    page.text_key, page.prepared_by = examined.text_key, ""
    page.excerpts_only, page.listed = draft.excerpts_only, draft.listed
    page.difficulty, page.level = examined.assessment.difficulty, examined.assessment.level
    apply_judgement(page, examined.judgement or Judgement(Verdict.ALLOW), policy_version)
    if examined.judgement is None:
        set_state(page, State.FOREIGN)


def _repeats_text(page: Page, draft: Draft) -> bool:
    """A moderator hides what the filters missed, so a new date or view count must not show it again."""
    judged, arrived = (set(zip(text, text[1:], text[2:], strict=False)) for text in (page.body.text, draft.text))
    return len(judged & arrived) >= _MOSTLY * len(judged)


def _thumbnails(page: Page, draft: Draft) -> list[Thumbnail]:
    if not draft.pictures or page.state not in (State.REVIEW, State.BLOCKED):
        return []
    from filters.pictures.thumbnails import thumbnail  # loads OpenCV

    small = {picture.url: thumbnail(picture.data) for picture in draft.pictures if picture.data}
    return [Thumbnail(page_id=page.id, url=url, jpeg=jpeg) for url, jpeg in small.items() if jpeg]


@dataclass(slots=True)
class Summary:
    page_ids: dict[str, int] = field(default_factory=dict)
    unchanged: int = 0

    def __add__(self, other: "Summary") -> "Summary":
        return Summary(self.page_ids | other.page_ids, self.unchanged + other.unchanged)

    def __str__(self) -> str:
        return describe(self.page_ids.values(), self.unchanged)


def describe(page_ids: Iterable[int], unchanged: int) -> str:
    """The closing line of a crawl or an ingest. It reads the pages as they are now, so call it after folding."""
    ids = sorted(set(page_ids))
    states: Counter[str] = Counter()
    groups: Counter[int] = Counter()
    for batch in batched(ids, _IDS_PER_QUERY):
        for state, group in Page.objects.filter(id__in=batch).values_list("state", "group"):
            states[state] += 1
            if state == State.PUBLISHED and group is not None:
                groups[group] += 1
    folded = groups.total() - len(groups) + _groups_led_from_outside(groups, set(ids))
    return (
        f"{len(ids):,} page{pluralize(len(ids))} ({unchanged:,} unchanged): "
        f"{states[State.PUBLISHED] - folded:,} published, "
        f"{states[State.REVIEW]:,} held for review, {states[State.BLOCKED]:,} blocked, "
        f"{folded:,} folded as copies, {states[State.JUNK]:,} junk, {states[State.FOREIGN]:,} not Japanese"
    )


def _groups_led_from_outside(groups: Iterable[int], ids: set[int]) -> int:
    """How many of these groups have a published page that came in at another time."""
    led: set[int | None] = set()
    for batch in batched(groups, _IDS_PER_QUERY):
        members = Page.objects.filter(group__in=batch, state=State.PUBLISHED)
        led |= {group for page_id, group in members.values_list("id", "group") if page_id not in ids}
    return len(led)
