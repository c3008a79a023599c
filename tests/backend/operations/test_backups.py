import gzip
import io
import json
import os
import sqlite3
import subprocess
import sys

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import connection

from backend.corpus.gate import admit
from backend.corpus.models import Page, Ruling
from backend.corpus.rulings import rule_on
from backend.essays.models import Assignment, Upload
from backend.intake.pipeline import make_searchable
from backend.operations.backups.layout import tables
from backend.operations.backups.restoring import restore_backup
from backend.operations.backups.writing import write_backup
from backend.policy.current import current_policy
from backend.search.find import search
from filters.content import Content
from tests.classroom import new_assignment, submit, work
from tests.documents import docx, paragraph, run
from tests.essay_texts import MOUNTAIN, SEA, WORK

ESSAY = docx(paragraph(run("".join(SEA))))


@pytest.fixture
def backup(transactional_db, publish, tmp_path):
    publish("".join(MOUNTAIN), title="山")
    rule_on(publish("".join(WORK), title="パン"), Ruling.BLOCK)
    block_term(tmp_path, "ほげほげ団")
    submit(new_assignment(), "aki", ESSAY)
    work()
    make_searchable()
    call_command("backup", tmp_path / "backup.gz")
    return tmp_path / "backup.gz"


def block_term(folder, term):
    (folder / "terms.txt").write_text(term)
    call_command("import_lexicon", folder / "terms.txt", "--category", "test")


def contents(packed):
    return gzip.decompress(packed).splitlines()[1:]


def present_contents():
    write_backup(file := io.BytesIO())
    return contents(file.getvalue())


def titles(query):
    return [result.page.title for result in search(query).results]


def test_a_round_trip_keeps_rules_decisions_accounts_and_essays(backup, publish, tmp_path):
    User.objects.all().delete()
    rule_on(Page.objects.get(title="パン"), "")
    Page.objects.get(title="山").delete()
    publish("".join(SEA), title="海")
    block_term(tmp_path, "ふがふが団")
    assert current_policy().screen(Content(text="ふがふが団")).verdict == "block"

    call_command("restore", backup, "--replace")

    verdicts = [current_policy().screen(Content(text=text)).verdict for text in ("ほげほげ団", "ふがふが団")]
    assert verdicts == ["block", "allow"]
    assert [page.title for page in admit(Page.objects.values_list("id", flat=True)).values()] == ["山"]
    assert (titles("おにぎり"), titles("珊瑚")) == (["山"], [])
    assert Assignment.objects.get().teacher.check_password("correct horse")
    assert bytes(Upload.objects.get().data) == ESSAY
    assert User.objects.create_user("new").pk > Assignment.objects.get().teacher_id


def test_a_new_installation_gets_every_row_unchanged(backup, tmp_path):
    def yomiba(*arguments, **options):
        environment = os.environ | {"YOMIBA_DATA_DIR": str(tmp_path / "new"), "DATABASE_URL": ""}
        command = [sys.executable, "-m", "backend", *arguments]
        return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, **options).stdout

    yomiba("restore", "-", input=backup.read_bytes())
    assert contents(yomiba("backup", "-")) == contents(backup.read_bytes())


def as_before_grounds(data, migration="corpus.0002_page_grounds"):
    header, *lines = map(json.loads, gzip.decompress(data).splitlines())
    header["migrations"].remove(migration)
    place = None
    for line in lines:
        if isinstance(line, dict):
            place = line["columns"].index("grounds") if line.get("table") == "corpus_page" else None
        if place is not None:
            del (line["columns"] if isinstance(line, dict) else line)[place]
    return gzip.compress("".join(json.dumps(line) + "\n" for line in (header, *lines)).encode())


def test_a_backup_from_before_a_column_was_added_is_restored(backup):
    backup.write_bytes(as_before_grounds(backup.read_bytes()))
    Page.objects.get(title="山").delete()
    call_command("restore", backup, "--replace")
    assert set(Page.objects.values_list("title", "state", "grounds")) == {
        ("山", "published", ""),
        ("パン", "blocked", ""),
    }
    assert titles("おにぎり") == ["山"]


def test_search_answers_between_the_restore_and_the_new_index(backup):
    restore_backup(io.BytesIO(backup.read_bytes()))
    assert titles("おにぎり") == ["山"]


def test_a_backup_sees_one_moment_and_keeps_no_writer_waiting(backup):
    if connection.vendor != "sqlite":
        pytest.skip("writes through a second SQLite connection")

    class Busy(io.BytesIO):
        def write(self, data):
            if self.tell() > 100:
                with sqlite3.connect(connection.settings_dict["NAME"], timeout=0) as other:
                    other.execute("UPDATE auth_user SET first_name = 'late'")
            return super().write(data)

    write_backup(file := Busy())
    assert User.objects.filter(first_name="late").exists()
    assert contents(file.getvalue()) == contents(backup.read_bytes())


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[: len(data) * 9 // 10], "cut short or damaged"),
        (lambda data: data[:-6] + b"\0\0\0\0\0\0", "cut short or damaged"),
        (lambda data: gzip.compress(b"".join(gzip.decompress(data).splitlines(True)[:-1])), "cut short or damaged"),
        (lambda data: gzip.compress(b'{"url": "x"}\n'), "not a Yomiba backup"),
        (lambda data: gzip.compress(gzip.decompress(data).replace(b"essays.0001", b"essays.0002")), "another version"),
        (lambda data: as_before_grounds(data, "auth.0011_update_proxy_permissions"), "differs in auth.0011"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(backup, spoil, message):
    backup.write_bytes(spoil(backup.read_bytes()))
    User.objects.create_user("later")
    before = present_contents()
    with pytest.raises(CommandError, match=message):
        call_command("restore", backup, "--replace")
    assert present_contents() == before


def test_nothing_is_overwritten_unasked_and_the_file_is_private(backup):
    for command in ("backup", "restore"):
        with pytest.raises(CommandError, match="--replace"):
            call_command(command, backup)
    assert backup.stat().st_mode & 0o777 == 0o600


def test_no_table_is_left_out_by_accident(db):
    assert set(connection.introspection.table_names()) - set(tables()) == {"django_migrations", "search_generation"}
