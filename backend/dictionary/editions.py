"""The edition of JMdict in force: the bundled one, or a newer one that an operator has imported."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from functools import lru_cache

from django.db import transaction
from django.db.models.functions import Substr

from analysis.batches import batched
from backend.dictionary.models import MAX_KEY_LENGTH, JMdictImport, JMdictKey, JMdictRow
from backend.driver import select
from backend.prefixes import starting_with
from lexicons.dictionary import bundled
from lexicons.dictionary.bundled import Edition
from lexicons.dictionary.entries import Entry, Form, Sense, UnreadableDictionaryError
from lexicons.dictionary.translation import SENSES_SEARCHED, gloss_key, words_for_english

MAX_TRANSLATIONS = 4
_BATCH = 500
_MAX_GLOSS_WORDS = 3
_MAX_CACHED_FORMS = 100_000
_KEYED = """
    SELECT own.*, text AS key_text FROM dictionary_jmdictkey JOIN dictionary_jmdictrow own ON own.id = entry_id
    WHERE is_gloss = %s AND text IN ({}) ORDER BY own.id
"""


class ImportedEdition(Edition):
    def __init__(self, name: str) -> None:
        self.name = name
        self._by_form: dict[str, tuple[Entry, ...]] = {}
        self._letters_after = lru_cache(_MAX_CACHED_FORMS)(_letters_after)

    def find(self, forms: Collection[str]) -> dict[str, tuple[Entry, ...]]:
        if len(self._by_form) > _MAX_CACHED_FORMS:
            self._by_form = {}
        known = self._by_form
        for batch in batched([form for form in forms if form not in known], _BATCH):
            found = self._keyed(batch, is_gloss=False)
            known.update({form: tuple(found[form]) for form in batch})
        return {form: known[form] for form in forms}

    def letters_after(self, text: str) -> frozenset[str]:
        return self._letters_after(text)

    def entry(self, id: int) -> Entry | None:
        """A saved word keeps its meaning when a newer edition drops its entry."""
        row = JMdictRow.objects.filter(id=id).first()
        return _entry(row) if row else super().entry(id)

    def glossed(self, english: str) -> list[Entry]:
        return self._keyed([english], is_gloss=True)[english]

    def _keyed(self, texts: list[str], is_gloss: bool) -> dict[str, list[Entry]]:
        """Asked for each new word of a page, so the query is not built by the ORM."""
        query = _KEYED.format(",".join(["%s"] * len(texts)))
        found = defaultdict(list)
        for row in JMdictRow.objects.raw(query, [is_gloss, *texts]):
            found[row.key_text].append(_entry(row))  # type: ignore[attr-defined]
        return found


def current_edition() -> Edition:
    latest = select("SELECT id, imported_at FROM dictionary_jmdictimport ORDER BY id DESC LIMIT 1")
    return _edition(*latest[0] if latest else (None, None))


def japanese_for(english: str) -> list[str]:
    """For a word or a set phrase, the likeliest first."""
    return [found.headword for found in words_for_english(english, current_edition())[:MAX_TRANSLATIONS]]


def replace_edition(entries: Iterable[Entry]) -> int:
    """Look-up keeps working throughout, and old entries go only once the whole file has been read."""
    imported: set[int | None] = set()
    for batch in batched(entries, _BATCH):
        by_id = {entry.id: entry for entry in batch}
        _store(list(by_id.values()))
        imported.update(by_id)
    if not imported:
        raise UnreadableDictionaryError("it has no entries with English glosses")
    for ids in batched(set(JMdictRow.objects.values_list("id", flat=True)) - imported, _BATCH):
        JMdictRow.objects.filter(id__in=ids).delete()
    JMdictImport.objects.create()
    return len(imported)


@lru_cache(maxsize=1)
def _edition(import_id: int | None, imported_at: datetime | None) -> Edition:
    return ImportedEdition(f"{import_id} {imported_at:%Y-%m-%d %H:%M:%S}") if imported_at else Edition()


def _letters_after(text: str) -> frozenset[str]:
    longer = JMdictKey.objects.filter(starting_with("text", text), is_gloss=False)
    return frozenset(longer.values_list(Substr("text", len(text) + 1, 1), flat=True).distinct()) - {""}


def _store(entries: list[Entry]) -> None:
    keys = [key for entry in entries for key in _keys(entry) if 0 < len(key.text) <= MAX_KEY_LENGTH]
    rows = list(map(_row, entries))
    with transaction.atomic():
        JMdictRow.objects.filter(id__in=[row.id for row in rows]).delete()
        JMdictRow.objects.bulk_create(rows)
        JMdictKey.objects.bulk_create(keys)


def _keys(entry: Entry) -> Iterator[JMdictKey]:
    for form in entry.forms:
        yield JMdictKey(entry_id=entry.id, text=form, is_gloss=False)
    for key in {gloss_key(gloss) for sense in entry.senses[:SENSES_SEARCHED] for gloss in sense.glosses}:
        if key.count(" ") < _MAX_GLOSS_WORDS:
            yield JMdictKey(entry_id=entry.id, text=key, is_gloss=True)


def _row(entry: Entry) -> JMdictRow:
    return JMdictRow(
        id=entry.id or 0,
        spellings=[form.text for form in entry.spellings],
        readings=[(form.text, form.only) for form in entry.readings],
        senses=[
            {field: getattr(sense, field) for field in ("glosses", "pos", "notes", "only")} for sense in entry.senses
        ],
        tags={form.text: form.tags for form in entry.spellings + entry.readings if form.tags},
    )


def _entry(row: JMdictRow) -> Entry:
    older = bundled.word(row.id)
    tags = row.tags
    if tags is None:
        tags = {form.text: form.tags for form in older.spellings + older.readings} if older else {}
    return Entry(
        row.id,
        tuple(Form(text, tuple(tags.get(text, ()))) for text in row.spellings),
        tuple(Form(text, tuple(tags.get(text, ())), tuple(only)) for text, only in row.readings),
        tuple(
            Sense(_number(sense["glosses"], older), **{field: tuple(values) for field, values in sense.items()})
            for sense in row.senses
        ),
    )


def _number(glosses: list[str], older: Entry | None) -> int:
    """Editions put senses in different orders, so a sense is known by the glosses that it shares."""
    keys = set(map(gloss_key, glosses)) - {""}
    shared = {
        sense.number: len(keys.intersection(map(gloss_key, sense.glosses))) + len(set(glosses) & set(sense.glosses))
        for sense in (older.senses if older else ())
    }
    return max(shared, key=shared.__getitem__) if any(shared.values()) else 0
