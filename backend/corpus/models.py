import hashlib
import re
import unicodedata

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from filters.content import SCREENED_FIELDS, Content
from filters.findings import Finding, Judgement, Rating, Verdict, cause_keys

MAX_URL_LENGTH = 2048
MAX_AUTHOR_LENGTH = 200
MAX_TAG_LENGTH = 60


class State(models.TextChoices):
    PUBLISHED = "published", _("published")
    REVIEW = "review", _("held for review")
    BLOCKED = "blocked", _("blocked")
    JUNK = "junk", _("junk")
    FOREIGN = "foreign", _("not Japanese")
    GONE = "gone", _("gone from its site")


UNJUDGED_STATES = (State.FOREIGN, State.GONE)
"""No rule or ruling moves a page out of these; only new content does."""
STALE = -1
"""As a page's policy version: something that concerns this page alone has changed."""
LONG = models.Q(length__gte=10_000)
_STATE_OF = {Verdict.ALLOW: State.PUBLISHED, Verdict.REVIEW: State.REVIEW, Verdict.BLOCK: State.BLOCKED}


def text_key(text: str) -> str:
    """The same for a text however it is spaced and punctuated. Keys are stored, so this must not change."""
    letters = re.sub(r"\W+", "", unicodedata.normalize("NFKC", text)) or text
    return hashlib.blake2b(letters.encode(), digest_size=8).hexdigest()


class Ruling(models.TextChoices):
    APPROVE = "approve", _("approved")
    BLOCK = "block", _("blocked")


RATINGS = {Rating.EVERYONE.value: _("for everyone"), Rating.MATURE.value: _("mature")}


class PageQuerySet(models.QuerySet["Page"]):
    def revise(self, **fields: object) -> int:
        """An update that the index must see, and that a verdict worked out before it must not overwrite."""
        return self.update(**fields, revision=models.F("revision") + 1)


class Page(models.Model):
    """What is known about one URL. Its text is in `Body`, so that a sweep rewrites only small rows."""

    url = models.CharField(_("URL"), max_length=MAX_URL_LENGTH, unique=True)
    host = models.CharField(_("site"), max_length=255, db_index=True)
    title = models.TextField(_("title"), blank=True)
    site_name = models.TextField(blank=True)
    author = models.CharField(max_length=MAX_AUTHOR_LENGTH, blank=True)
    tags = models.TextField(blank=True, help_text="What it is about, one a line.")
    credit = models.TextField(blank=True, help_text="Whom its publisher asks us to name beside it.")
    licence = models.TextField(blank=True)
    written_at = models.DateTimeField(null=True, blank=True)
    first_seen_at = models.DateTimeField(default=timezone.now)
    digest = models.CharField(max_length=32, help_text="Of all that arrived; an unchanged page is not analysed again.")
    text_digest = models.CharField(max_length=32, help_text="Of the title and main text, which a ruling is about.")
    text_key = models.CharField(max_length=16, db_index=True, help_text="Shared by exact copies of the main text.")
    length = models.PositiveIntegerField(help_text="Of the main text, in characters.")
    difficulty = models.FloatField()
    level = models.PositiveSmallIntegerField(help_text="The estimated JLPT level: 5 for N5.")
    excerpts_only = models.BooleanField(default=False, help_text="Its licence forbids showing the whole text.")
    listed = models.BooleanField(default=True, help_text="Off for a link that only the learner who sent it may read.")

    state = models.CharField(_("state"), max_length=10, choices=State)
    state_since = models.DateTimeField(default=timezone.now)
    policy_version = models.BigIntegerField()
    judge = models.CharField(max_length=16, blank=True, help_text="The code that gave its verdict.")
    grounds = models.TextField(blank=True, help_text="Of its verdict; see filters.chain.")
    findings = models.JSONField(default=list, blank=True)
    causes = models.JSONField(default=list, blank=True, help_text="The findings that count against it, worst first.")
    hit_words = models.TextField(blank=True, help_text="Terms that may make a sentence unfit alone, one a line.")
    severity = models.FloatField(default=0)
    category = models.CharField(_("category"), max_length=100, blank=True, help_text="Of the worst cause.")
    stage = models.CharField(_("stage"), max_length=20, blank=True, help_text="Of the worst cause.")

    ruling = models.CharField(max_length=10, choices=Ruling, blank=True, help_text="A moderator's, on this content.")
    ruling_covers = models.JSONField(default=list, blank=True, help_text="The causes that an approval overrides.")
    ruling_until = models.DateTimeField(null=True, blank=True)

    rating = models.CharField(_("rating"), max_length=10, choices=RATINGS, default=Rating.EVERYONE.value)
    rating_causes = models.JSONField(default=list, blank=True, help_text="The findings that rate it mature.")
    rating_ruling = models.CharField(max_length=10, choices=RATINGS, blank=True, help_text="A moderator's.")
    rating_covers = models.JSONField(default=list, blank=True, help_text="The causes that “for everyone” overrides.")

    group = models.BigIntegerField(null=True, blank=True, help_text="Shared by the versions of one text.")
    authority = models.FloatField(default=0, help_text="From the link graph, between 0 and 1.")

    revision = models.PositiveIntegerField(default=1, help_text="Raised by every change that the index must see.")
    indexed_revision = models.PositiveIntegerField(default=0)
    prepared_by = models.CharField(max_length=16, blank=True, help_text="The code that annotated it for the reader.")

    objects = PageQuerySet.as_manager()

    class Meta:
        verbose_name = _("page")
        verbose_name_plural = _("pages")
        indexes = [
            models.Index(fields=["state", "-severity"], name="page_worst_first"),
            models.Index(fields=["judge", "policy_version"], name="page_stale"),
            models.Index(fields=["policy_version", "judge"], name="page_long", condition=LONG),
            models.Index(fields=["state"], name="page_unlisted", condition=models.Q(listed=False)),
            # With the state, or SQLite finds the published pages of a few groups by reading all published pages.
            models.Index(fields=["group", "state"], name="page_grouped", condition=models.Q(group__isnull=False)),
            models.Index(fields=["level", "length"], name="page_shelved"),
            models.Index(fields=["state", "prepared_by"], name="page_unprepared"),
            models.Index(fields=["author"], name="page_by_author"),
            models.Index(fields=["state", "listed"], name="page_mature", condition=models.Q(rating="mature")),
            models.Index(fields=["ruling_until"], name="page_expiring", condition=models.Q(ruling_until__isnull=False)),
            models.Index(
                fields=["id"], name="page_unindexed", condition=models.Q(indexed_revision__lt=models.F("revision"))
            ),
        ]

    def __str__(self) -> str:
        return self.url

    def content(self) -> Content:
        return Content(**{name: getattr(self if hasattr(Page, name) else self.body, name) for name in SCREENED_FIELDS})

    def stored_findings(self) -> list[Finding]:
        return [Finding.from_json(row) for row in self.findings]

    def grounds_for(self, judge: str) -> str:
        """What another judge found is never reused."""
        return self.grounds if self.judge == judge else ""

    def state_under(self, judgement: Judgement) -> State:
        """A moderator's ruling comes before the filters, but an approval only for the causes that they saw."""
        ruling = self._ruling_in_force()
        if ruling == Ruling.BLOCK:
            return State.BLOCKED
        if ruling == Ruling.APPROVE and set(cause_keys(judgement.causes)) <= set(self.ruling_covers):
            return State.PUBLISHED
        if judgement.junk and judgement.verdict != Verdict.BLOCK and ruling != Ruling.APPROVE:
            return State.JUNK
        return _STATE_OF[judgement.verdict]

    def rating_under(self, judgement: Judgement) -> Rating:
        """A finding that a moderator has overruled, for the verdict or for the rating, rates nothing mature."""
        approved = self.ruling_covers if self._ruling_in_force() == Ruling.APPROVE else []
        standing = set(cause_keys(judgement.rating_causes)).difference(approved, self.rating_covers)
        return Rating.MATURE if standing or self.rating_ruling == Rating.MATURE else Rating.EVERYONE

    def _ruling_in_force(self) -> str:
        return "" if self.ruling_until and self.ruling_until <= timezone.now() else self.ruling


class Body(models.Model):
    page = models.OneToOneField(Page, models.CASCADE, primary_key=True, related_name="body")
    text = models.TextField()
    terms = models.TextField(help_text="The text as search terms; see analysis.terms.")
    term_ends = models.BinaryField()
    title_terms = models.TextField(blank=True)
    topic = models.BinaryField(help_text="Its place in the frozen latent space.")
    grammar = models.BinaryField(default=b"", help_text="Its grammar points; see lexicons.grammar.packing.")
    opening_words = models.BinaryField(default=b"", help_text="See lexicons.jlpt.coverage.")
    examples = models.BinaryField(default=b"", help_text="See backend.search.stored_examples.")
    pairs = models.BinaryField(default=b"", help_text="See backend.search.stored_pairs.")
    analyser_version = models.CharField(max_length=30)
    ruby = models.JSONField(default=list, blank=True, help_text="The author's readings: [start, end, reading].")
    translations = models.TextField(blank=True, help_text="One a line: a language code, a tab and the text.")
    aside = models.TextField(blank=True, help_text="Visible text outside the main text: screened, never shown.")
    anchor_terms = models.TextField(blank=True, help_text="What links to this page call it: indexed, never shown.")

    def __str__(self) -> str:
        return f"Body of page {self.pk}"


class Tag(models.Model):
    """A line of `Page.tags`, so that the pages with a tag can be found."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="tag_rows")
    name = models.CharField(max_length=MAX_TAG_LENGTH)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name", "page"], name="tagged_once")]

    def __str__(self) -> str:
        return self.name


class Thumbnail(models.Model):
    """A picture of a held or blocked page, kept for moderators. Learners never get one."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="thumbnails")
    url = models.TextField()
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return self.url


class BlockedText(models.Model):
    """A text that a page had when a moderator blocked it. The page has changed since; its copies stay blocked."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="+")
    text_key = models.CharField(max_length=16)
    until = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["text_key", "page"], name="text_blocked_once")]

    def __str__(self) -> str:
        return f"Blocked text of page {self.page_id}"


class Forward(models.Model):
    """An address that takes its visitor to another by itself: by a redirect, a refresh or a frame."""

    origin = models.CharField(max_length=MAX_URL_LENGTH, db_index=True)
    target = models.CharField(max_length=MAX_URL_LENGTH, db_index=True)

    def __str__(self) -> str:
        return f"{self.origin} → {self.target}"
