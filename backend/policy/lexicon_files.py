"""Importing and exporting the lexicon. An import is planned first, and `apply_plan` carries it out."""

from django.db.models import QuerySet

from backend.policy.categories import CategoryNames
from backend.policy.lexicon import stored_entries
from backend.policy.models import Term
from lexicons.sensitive import files
from lexicons.sensitive.changes import Change, Entry, Key, Plan


def plan_import(data: bytes, category: str = "", replace: bool = False) -> Plan:
    """What the file would change. With `replace`, its categories also lose the terms that it lacks."""
    names = CategoryNames()
    stored = stored_entries()
    wanted: dict[Key, Entry] = {}
    for row in files.read_rows(data, category):
        row["category"] = names.resolve(row["category"])
        key = row["text"], row["category"]
        wanted[key] = _merged(wanted.get(key) or stored.get(key), row)
    changes = [Change(stored.get(key), entry) for key, entry in wanted.items() if entry != stored.get(key)]
    unchanged = len(wanted) - len(changes)
    if replace:
        categories = {name for _, name in wanted}
        changes += [Change(entry, None) for key, entry in stored.items() if key[1] in categories and key not in wanted]
    return Plan(tuple(changes), unchanged)


def export_csv(chosen: QuerySet[Term] | None = None) -> bytes:
    return files.write_csv(stored_entries(chosen).values())


def export_list(chosen: QuerySet[Term] | None = None) -> bytes:
    """Only the enabled terms that block, since that is what a plain list means when it is imported."""
    entries = stored_entries(chosen).values()
    return files.write_list(dict.fromkeys(e.term.text for e in entries if e.enabled and e.term.action == "block"))


def _merged(known: Entry | None, row: files.Row) -> Entry:
    """What the file leaves out stays as it is. A new term with neither weight nor action blocks."""
    if "weight" not in row and not row.get("action"):
        row = row | {"action": known.term.action if known else "block"}
    return Entry.from_json((known.to_json() if known else {}) | row)
