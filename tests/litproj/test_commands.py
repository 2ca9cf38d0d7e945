import json
import re
import socket
from io import StringIO

import httpx2
import pytest
from django.core.management import CommandError, call_command

from litproj import __version__
from tests.books import DEMO
from tests.servers.installation import Installation
from tests.servers.waiting import wait_until

SOURCE = DEMO / "source.txt"


def command(*arguments):
    call_command(*map(str, arguments), stdout=(output := StringIO()))
    return output.getvalue()


def test_the_loop_needs_no_set_up(tmp_path):
    litproj = Installation(tmp_path / "new" / "folder")
    glossary = tmp_path / "glossary.csv"
    glossary.write_text("source,target\n栖霞宗,Glow Sect\n", "gb18030")
    litproj("import_novel", "debts", SOURCE, "--draft", f"b={DEMO / 'draft-b.txt'}")
    litproj("import_glossary", "debts", glossary)
    litproj("run", "debts")
    assert "Glow Sect" in litproj.export("debts").read_text("utf-8")
    figures = json.loads(litproj("report", "debts", "--json"))
    assert (figures["chapters"], figures["flagged"]) == (5, 0)
    assert figures["chunks"] > figures["chapters"]
    assert figures["terms"] > figures["decided"] == 1
    assert figures["renderings_per_term_after"] < figures["renderings_per_term_before"]


def test_a_run_with_nothing_translated_fails_in_one_line(tmp_path):
    litproj = Installation(tmp_path)
    litproj("import_novel", "debts", SOURCE)
    with litproj.start("run", "debts") as run:
        _, errors = run.communicate()
    assert run.returncode == 1
    [line] = errors.splitlines()
    assert "chapters 1–5" in line


def test_serve_loads_the_demo_with_its_own_worker(tmp_path):
    litproj = Installation(tmp_path)
    with litproj.start("serve", "--demo", "--port", 0) as server:
        try:
            link = next(line for line in server.stdout if "/setup/" in line).strip()
            assert link.startswith("http://127.0.0.1:")
            page = httpx2.get(link, trust_env=False).text
            style = re.search(r'href="(\S+/base\.\w+\.css)"', page)[1]
            assert httpx2.get(link.partition("/setup/")[0] + style, trust_env=False).is_success
            finished = "SELECT 1 FROM jobs_run WHERE state = 'finished'"
            wait_until(lambda: litproj.query(finished), 120, pause=0.2)
        finally:
            server.terminate()
    assert server.returncode == 0
    assert json.loads(litproj("report", "demo", "--json"))["terms"] > 20


@pytest.mark.django_db
def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(CommandError, match="port"):
        command("serve", "--port", taken.getsockname()[1])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["report", "nothing"], "no novel called “nothing”"),
        (["report", "demo", "--to", "ru"], "editions of “demo” with --to: en"),
        (["import_novel", "a b", SOURCE], "valid “slug”"),
        (["import_novel", "new", "missing.txt"], "missing.txt: No such file"),
        (["import_novel", "new", DEMO / "draft-b.txt"], "draft-b.txt: .*Chinese"),
        (["import_novel", "new", SOURCE, "--draft", "a.txt"], "NAME=FILE"),
        (
            ["import_novel", "new", SOURCE, "--draft", f"b={DEMO / 'draft-b.txt'}", "--aligned"],
            "lines",
        ),
        (["add_user", "no spaces"], "valid username"),
        (["add_member", "demo", "nobody", "--role", "manager"], "no account called “nobody”"),
        (["run", "demo", "--translator", "poet"], "No model is called “poet”"),
        (["export_novel", "demo", "out.txt", "--text", "d"], "no text called “d”"),
    ],
)
def test_bad_input_names_its_cause_and_stores_nothing(demo, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        command(*arguments)
    assert type(demo.novel).objects.count() == 1


def test_accounts_and_roles(demo):
    assert "/password/" in command("add_user", "mei")
    command("add_member", "demo", "mei", "--role", "annotator")
    command("add_member", "demo", "mei", "--role", "Manager")
    assert list(demo.novel.memberships.values_list("user__username", "role")) == [
        ("mei", "manager")
    ]


@pytest.mark.django_db
def test_a_model_needs_a_name_of_its_own_and_a_key_is_never_repeated():
    add = ["add_model", "poet", "--api", "openai", "--model", "poet-1"]
    with pytest.raises(CommandError, match="not the key") as refusal:
        command(*add, "--key-env", "gsk_abcDEF123")
    assert "gsk_" not in str(refusal.value)
    command(*add)
    with pytest.raises(CommandError, match="already exists"):
        command(*add)


def test_the_program_introduces_itself(tmp_path):
    litproj = Installation(tmp_path)
    assert litproj("--version") == f"Litproj {__version__}\n"
    introduction = litproj()
    assert "serve --demo" in introduction
    assert re.search(r"import_novel +Create a novel", introduction)
    assert "startproject" not in introduction
