import sqlite3
from contextlib import closing

import httpx2
import pytest

from litproj.database import database_settings
from tests.servers.installation import Installation


def test_only_its_owner_can_read_sqlite_in_a_folder_that_is_open_to_all(tmp_path):
    tmp_path.chmod(0o755)
    with closing(sqlite3.connect(database_settings("", tmp_path)["NAME"])) as database:
        database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE sessions (key)")
        assert [file.stat().st_mode & 0o077 for file in tmp_path.iterdir()] == [0, 0, 0]


def test_a_server_that_is_stopped_leaves_sqlite_as_one_whole_file(tmp_path):
    with Installation(tmp_path).serving() as address:
        assert httpx2.get(f"{address}/health/").is_success
    assert [path.name for path in tmp_path.glob("*.sqlite3*")] == ["litproj.sqlite3"]


def test_postgresql_gets_the_options_in_the_environment_too(tmp_path, postgresql):
    litproj = Installation(tmp_path, postgresql.new_database(), PGOPTIONS="-c search_path=books")
    litproj.query("CREATE SCHEMA books")
    litproj("add_user", "mei")
    assert litproj.query("SELECT username FROM books.auth_user") == [("mei",)]


@pytest.mark.parametrize(
    ("written", "password"), [("p@s:s", "p@s:s"), ("p#s+s", "p#s+s"), ("p%2Fs%3Fs", "p/s?s")]
)
def test_a_password_may_have_any_character(tmp_path, written, password):
    settings = database_settings(f"postgresql://mei:{written}@localhost/books", tmp_path)
    assert (settings["PASSWORD"], settings["HOST"]) == (password, "localhost")


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("sqlite:///books.sqlite3", "LITPROJ_DATA_DIR"),
        ("postgresql://mei:hunter/2@localhost/books", "%2F"),
        ("postgresql://mei:2/hunter@localhost/books", "%2F"),
        ("postgresql://mei:hunter?2@localhost/books", "%3F"),
        ("postgresql://mei:hunter2@localhost", "/NAME"),
    ],
)
def test_a_bad_address_is_refused_without_being_quoted(tmp_path, url, advice):
    with pytest.raises(SystemExit, match=advice) as refusal:
        database_settings(url, tmp_path)
    assert "hunter" not in str(refusal.value)
