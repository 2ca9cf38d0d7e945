"""Starting on an empty database, an older one, a newer one, and someone else's."""

import re
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from tests.servers.installation import Installation
from tests.servers.services import free_port

KEY = {"LITPROJ_SECRET_KEY": "shared by every machine " * 3}

SQLITE = [
    """SELECT t.name, c.name, c.type, c."notnull", c.dflt_value, c.pk
    FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'""",
    """SELECT t.name, i."unique", i.partial,
        (SELECT group_concat(name) FROM pragma_index_info(i.name))
    FROM sqlite_schema t, pragma_index_list(t.name) i WHERE t.type = 'table'""",
    """SELECT t.name, k."from", k."table", k."to"
    FROM sqlite_schema t, pragma_foreign_key_list(t.name) k WHERE t.type = 'table'""",
]
POSTGRESQL = [
    # Django's own migrations widen the ids of auth's link tables, which Litproj leaves empty.
    """SELECT table_name, column_name, data_type, character_maximum_length, numeric_precision,
        numeric_scale, is_nullable, is_identity, column_default
    FROM information_schema.columns WHERE table_schema = 'public'
        AND NOT (table_name ~ '^auth_(user|group)_' AND column_name = 'id')""",
    r"""SELECT regexp_replace(indexdef, 'INDEX \S+', '') FROM pg_indexes
    WHERE schemaname = 'public'""",
    """SELECT conrelid::regclass::text, pg_get_constraintdef(oid) FROM pg_constraint
    WHERE connamespace = 'public'::regnamespace""",
]


def test_no_migration_is_missing(db):
    call_command("makemigrations", "--check", "--dry-run", stdout=(output := StringIO()))
    assert "No changes" in output.getvalue()


def test_a_new_database_is_the_same_as_a_migrated_one(tmp_path, database_url, request):
    second = database_url and request.getfixturevalue("postgresql").new_database()
    created = Installation(tmp_path / "created", database_url)
    migrated = Installation(tmp_path / "migrated", second)
    created("add_user", "mei")
    migrated("migrate")
    queries = POSTGRESQL if database_url else SQLITE
    for query in *queries, "SELECT app, name FROM django_migrations":
        assert sorted(created.query(query), key=str) == sorted(migrated.query(query), key=str)


def test_machines_may_start_together_and_upgrade_together(tmp_path, database_url):
    folders = [tmp_path / name for name in "abc"] if database_url else [tmp_path] * 3
    machines = [Installation(folder, database_url, **KEY) for folder in folders]

    def start_together(prefix):
        starts = [machine.start("add_user", f"{prefix}{n}") for n, machine in enumerate(machines)]
        for process in starts:
            _, errors = process.communicate()
            assert process.returncode == 0, errors

    start_together("new")
    applied = sorted(machines[0].query("SELECT app, name FROM django_migrations"))
    machines[0]("migrate", "litproj", "0001")
    start_together("upgraded")
    assert sorted(machines[0].query("SELECT app, name FROM django_migrations")) == applied
    assert machines[0].query("SELECT count(*) FROM auth_user") == [(6,)]


def test_an_upgrade_backs_up_sqlite_first(tmp_path):
    litproj, other = Installation(tmp_path / "old"), Installation(tmp_path / "other")
    litproj("add_user", "mei")
    litproj("migrate", "litproj", "0001")
    with litproj.start("add_user", "lin") as upgrade:
        _, notice = upgrade.communicate()
    [backup] = (litproj.folder / "backups").iterdir()
    assert str(backup) in notice
    assert b"litproj_keyfingerprint" not in backup.read_bytes()
    assert litproj.query("SELECT count(*) FROM litproj_keyfingerprint") == [(1,)]

    other("restore", backup)
    assert other.query("SELECT username FROM auth_user") == [("mei",)]
    assert other.query("SELECT count(*) FROM litproj_keyfingerprint") == [(1,)]


@pytest.mark.parametrize("command", [["add_user", "mei"], ["migrate"], ["backup", "unwritten.zip"]])
def test_code_that_is_older_than_the_database_refuses_it(db, command):
    MigrationRecorder(connection).record_applied("glossary", "9999_future")
    with pytest.raises(CommandError, match=r"newer Litproj.*glossary\.9999_future"):
        call_command(*command)


def test_another_secret_key_is_refused_until_it_is_adopted(db, settings):
    call_command("add_user", "mei")
    settings.SECRET_KEY = "another"
    with pytest.raises(CommandError, match=r"another secret key.*LITPROJ_SECRET_KEY"):
        call_command("add_user", "lin")
    call_command("adopt_secret_key")
    call_command("add_user", "lin")


@pytest.mark.parametrize(
    "program", [["-m", "celery", "-A", "litproj", "worker"], ["-c", "import litproj.wsgi"]]
)
def test_other_servers_refuse_another_secret_key_too(tmp_path, program):
    Installation(tmp_path, **KEY)("add_user", "mei")
    environment = Installation(tmp_path)._environment
    command = [sys.executable, *program]
    ended = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert ended.returncode == 1
    assert ended.stderr.splitlines()[-1].startswith(
        "The database was set up with another secret key."
    )


def test_a_database_that_is_down_is_named_without_its_password(tmp_path):
    port = free_port()
    litproj = Installation(tmp_path, f"postgresql://mei:hunter2@127.0.0.1:{port}/books")
    line = litproj.refusal("report", "demo")
    assert re.search(f"“books” at 127.0.0.1:{port} failed: .*refused", line)
    assert "hunter2" not in line


def test_djangos_way_to_make_an_administrator_works_on_an_empty_folder(tmp_path):
    litproj = Installation(tmp_path, DJANGO_SUPERUSER_PASSWORD="a long enough password")
    litproj("createsuperuser", "--noinput", "--username", "mei", "--email", "mei@example.org")
    assert litproj.query("SELECT username FROM auth_user WHERE is_superuser") == [("mei",)]


def test_a_server_does_not_start_with_a_broker_that_cannot_work(tmp_path):
    litproj = Installation(tmp_path, broker="radish://127.0.0.1")
    assert "CELERY_BROKER_URL" in litproj.refusal("serve", "--port", 0)


def test_two_servers_share_one_demo(tmp_path, database_url):
    litproj = Installation(tmp_path, database_url)
    options = "serve", "--demo", "--no-worker", "--port", 0
    with litproj.start(*options) as first, litproj.start(*options) as second:
        greetings = [server.stdout.readline() for server in (first, second)]
        first.terminate()
        second.terminate()
    assert all(line.startswith("Litproj is at") for line in greetings)
    assert litproj.query("SELECT count(*) FROM jobs_run") == [(1,)]
    assert litproj.query("SELECT count(*) FROM glossary_term") == [(0,)]
