import gzip

import pytest
from django.core.management import CommandError, call_command

from backend.dictionary.english import japanese_for
from backend.dictionary.models import Entry, Key


@pytest.mark.parametrize("change", [bytes, gzip.compress, lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")])
def test_the_file_may_be_gzipped_or_saved_on_windows(import_jmdict, change):
    assert import_jmdict(change).startswith("Imported 5 entries")
    assert japanese_for("dinosaurs") == ["恐竜"]


def test_only_english_senses_that_are_fit_for_children_are_stored(import_jmdict):
    import_jmdict()
    stored = {entry.id: [sense["glosses"] for sense in entry.senses] for entry in Entry.objects.filter(id__lte=3)}
    assert stored == {1: [["dinosaur"]], 2: [["raccoon dog"], ["noodles with batter"]]}
    assert japanese_for("swearword") == japanese_for("unprintable") == []


def test_importing_twice_changes_nothing(import_jmdict):
    import_jmdict()
    keys = sorted(Key.objects.values_list("entry", "text"))
    import_jmdict()
    assert sorted(Key.objects.values_list("entry", "text")) == keys


def test_a_newer_edition_removes_what_it_has_come_to_tag(import_jmdict):
    import_jmdict()
    import_jmdict(lambda data: data.replace(b"<gloss>dinosaur", b"<misc>&vulg;</misc><gloss>dinosaur"))
    assert japanese_for("dinosaur") == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data[:900], "line"),
        (lambda data: gzip.compress(data)[:300], "ended before"),
        (lambda data: b"", "no element found"),
        (lambda data: b"<html></html>", "root element is <html>"),
        (lambda data: b"<JMdict/>", "no entries"),
        (lambda data: data.replace(b"<ent_seq>4", b"<ent_seq>x"), "entry x"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_loses_nothing(import_jmdict, change, cause):
    import_jmdict()
    with pytest.raises(CommandError, match=cause):
        import_jmdict(change)
    assert Entry.objects.count() == 5


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match="absent"):
        call_command("import_jmdict", tmp_path / "absent.gz")
