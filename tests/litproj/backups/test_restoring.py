import json
import threading
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import connection

from litproj.backups import tables
from tests.servers.installation import Installation

FIRST_RELEASE = Path(__file__).parents[2] / "data" / "backup-0.1.0.zip"

FILL = """
from litproj.demo import load_demo
from tests import books, rows
from translation.commissions.keys import encrypt
from translation.models import LanguageModel
load_demo()
books.work()
LanguageModel.objects.create(name="poet", api="openai", encrypted_key=encrypt("sk-poet"))
rows.fill_empty_tables()
rows.print_tables()
"""
READ = "from tests import rows; rows.print_tables()"
USE = """
from django.contrib.auth.models import User
from translation.commissions.keys import endpoint
from translation.models import LanguageModel
print(endpoint(LanguageModel.objects.get(name="poet")).key, User.objects.create(username="new").pk)
"""


def test_every_row_survives_a_journey_through_both_databases(tmp_path, postgresql):
    laptop = Installation(tmp_path / "laptop")
    laptop("add_user", "mei")
    before = json.loads(laptop.python(FILL))
    assert all(before.values())
    laptop("backup", file := tmp_path / "backup.zip")
    assert not file.stat().st_mode & 0o077

    for name, database in ("server", postgresql.new_database()), ("home", ""):
        litproj = Installation(tmp_path / name, database)
        litproj("restore", file)
        assert json.loads(litproj.python(READ)) == before
        litproj("backup", file)
        assert litproj.python(USE).split() == ["sk-poet", "2"]
        statistics = "pg_stats WHERE tablename" if database else "sqlite_stat1 WHERE tbl"
        assert litproj.query(f"SELECT 1 FROM {statistics} = 'glossary_mention'")


def test_a_backup_of_the_first_release_replaces_todays_tables(tmp_path, database_url):
    """The file is never made again: it is what holds later releases to their promise."""
    litproj = Installation(tmp_path, database_url)
    litproj("add_user", "discarded")
    litproj.query("CREATE TABLE neighbour (id integer)")
    assert "--replace" in litproj.refusal("restore", FIRST_RELEASE)

    # This one fails only once the old tables are gone and most of the new ones are full.
    broken = altered(FIRST_RELEASE, tmp_path, lambda stated: stated["rows"].update(jobs_run=99))
    assert "damaged" in litproj.refusal("restore", broken, "--replace")
    litproj("add_user", "spared")
    assert len(litproj.query("SELECT username FROM auth_user")) == 2

    litproj("restore", FIRST_RELEASE, "--replace")
    assert litproj.query("SELECT username FROM auth_user") == [("mei",)]
    assert litproj.query("SELECT * FROM neighbour") == []
    assert "Glow Sect" in litproj.export("debts").read_text("utf-8")


def test_a_restore_is_refused_while_a_server_runs(tmp_path, database_url):
    litproj = Installation(tmp_path, database_url)
    with litproj.serving("--demo", "--no-worker"):
        assert "in use" in litproj.refusal("restore", FIRST_RELEASE, "--replace")
        litproj("backup", file := tmp_path / "backup.zip")
    litproj("restore", file, "--replace")
    assert litproj.query("SELECT slug FROM translation_novel") == [("demo",)]


def altered(path, folder, change):
    with ZipFile(path) as old, ZipFile(folder / "altered.zip", "w") as new:
        change(manifest := json.loads(old.read("manifest.json")))
        for name in old.namelist():
            new.writestr(name, json.dumps(manifest) if name == "manifest.json" else old.read(name))
    return folder / "altered.zip"


def assert_refused(path, cause):
    User.objects.get_or_create(username="spared")
    with pytest.raises(CommandError, match=cause):
        call_command("restore", path, "--replace")
    assert User.objects.get().username == "spared"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: "第一章".encode(),
        lambda data: data[: len(data) // 2],
        lambda data: data[:-1],
        lambda data: data[100:],
        lambda data: data[:9000] + bytes(20) + data[9020:],
    ],
)
def test_a_damaged_file_changes_nothing(db, tmp_path, spoil):
    (path := tmp_path / "backup.zip").write_bytes(spoil(FIRST_RELEASE.read_bytes()))
    assert_refused(path, "damaged")


@pytest.mark.parametrize(
    "change",
    [
        lambda stated: stated.update(format=2, layout="another"),
        lambda stated: stated["migrations"].append(["litproj", "9999_future"]),
    ],
)
def test_a_newer_releases_backup_changes_nothing(db, tmp_path, change):
    assert_refused(altered(FIRST_RELEASE, tmp_path, change), "newer Litproj")


def test_a_key_in_the_environment_must_be_the_backups(db, monkeypatch):
    monkeypatch.setenv("LITPROJ_SECRET_KEY", "another" * 8)
    assert_refused(FIRST_RELEASE, "another secret key")


def test_a_backup_is_of_one_moment_and_holds_nobody_up(transactional_db, tmp_path, monkeypatch):
    User.objects.create(username="before")
    dump, written = tables.dump, []

    def write():
        written.append(User.objects.create(username=f"during-{len(written)}"))
        connection.close()

    def dump_then_write(model, file):
        count = dump(model, file)
        (writer := threading.Thread(target=write)).start()
        writer.join()
        return count

    monkeypatch.setattr(tables, "dump", dump_then_write)
    call_command("backup", path := tmp_path / "backup.zip")
    with ZipFile(path) as archive:
        rows = json.loads(archive.read("manifest.json"))["rows"]
    assert next(iter(rows)) != "auth_user"
    assert (rows["auth_user"], len(written)) == (1, len(rows))


def test_a_failed_backup_leaves_the_last_one(transactional_db, tmp_path, monkeypatch):
    def fill_disk(model, file):
        raise OSError(28, "No space left on device")

    User.objects.create(username="mei")
    (path := tmp_path / "backup.zip").write_bytes(yesterdays := FIRST_RELEASE.read_bytes())
    monkeypatch.setattr(tables, "dump", fill_disk)
    with pytest.raises(CommandError, match="No space left"):
        call_command("backup", path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [yesterdays]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"A novel.", "not a backup"), (FIRST_RELEASE.read_bytes(), "is empty")],
    ids=["another file", "an empty database"],
)
def test_a_backup_destroys_nothing_of_value(transactional_db, tmp_path, content, cause):
    (path := tmp_path / "precious").write_bytes(content)
    with pytest.raises(CommandError, match=cause):
        call_command("backup", path)
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("name", "cause"),
    [("litproj.sqlite3", "own files"), (".", "not a file"), ("no/b.zip", "no/b.zip: No such")],
)
def test_a_backup_needs_a_place_of_its_own(transactional_db, settings, name, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("backup", settings.DATA_DIR / name)
