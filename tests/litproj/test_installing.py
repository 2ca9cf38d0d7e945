"""The package as a user gets it, in a clean environment and away from the checkout.

INSTALL_PYTHON names another Python to install it for.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import httpx2
import pytest

from tests.benchmarks.loop import proofread
from tests.corpora import corpus
from tests.servers import diary
from tests.servers.installation import Installation
from tests.servers.server import ModelServer
from tests.servers.waiting import wait_until

pytestmark = pytest.mark.installed

CHECKOUT = Path(__file__).parents[2]
PACKAGES = ["litproj", "glossary", "translation"]


def call(*command):
    return subprocess.check_output(list(map(str, command)), cwd=CHECKOUT, text=True)


def uv(*arguments):
    return call(sys.executable, "-m", "uv", "--quiet", *arguments)


class Installed(Installation):
    def __init__(self, folder, program):
        super().__init__(folder / "data")
        self.program = program
        for name in "DJANGO_SETTINGS_MODULE", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE":
            self._environment.pop(name, None)

    def start(self, *arguments):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [self.program, *map(str, arguments)]
        return subprocess.Popen(command, cwd=self.folder.parent, env=self._environment, **pipes)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built by way of the source archive, so that one is checked too."""
    uv("build", "--out-dir", folder := tmp_path_factory.mktemp("dist"))
    [wheel] = folder.glob("*.whl")
    return wheel


@pytest.fixture(scope="module", params=["wheel", "git"])
def program(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    uv("venv", "--seed", "--python", os.environ.get("INSTALL_PYTHON", sys.executable), folder)
    install = "pip", "install", "--python", folder
    if request.param == "wheel":
        # The pins only constrain, so a dependency that the wheel does not declare is missed.
        uv(*install, "--constraint", "requirements.txt", request.getfixturevalue("wheel"))
    else:
        uv(*install, "--requirement", "requirements.txt")
        call(folder / "bin" / "pip", "install", "--quiet", f"git+{CHECKOUT.as_uri()}")
    return folder / "bin" / "litproj"


@pytest.fixture
def litproj(tmp_path, program):
    return Installed(tmp_path, program)


def test_the_wheel_has_every_file_of_the_packages(wheel):
    with ZipFile(wheel) as archive:
        assert set(call("git", "ls-files", *PACKAGES).split()) <= set(archive.namelist())


def test_the_demo_is_served_and_exported(litproj):
    assert "serve --demo" in litproj()
    with litproj.serving("--demo") as address:
        client = httpx2.Client(base_url=address, trust_env=False)
        for page in "/login/", "/api/docs":
            files = re.findall(r'"(/static/[^"]+)"', client.get(page).text)
            assert {client.get(file).status_code for file in files} == {200}
        finished = "SELECT 1 FROM jobs_run WHERE state = 'finished'"
        wait_until(lambda: litproj.query(finished), 120, pause=0.2)
    assert json.loads(litproj("report", "demo", "--json"))["terms"] > 20
    for name in "demo.epub", "demo.docx":
        litproj("export_novel", "demo", name)
        assert ZipFile(litproj.folder.parent / name).testzip() is None


def test_a_model_is_prompted(litproj, tmp_path):
    (source := tmp_path / "source.txt").write_text(diary.source(), "utf-8")
    litproj("import_novel", "diary", source)
    with ModelServer(diary.roles()) as server:
        litproj.add_model(server, "a")
        litproj("run", "diary", "--translator", "a")
    assert json.loads(litproj("report", "diary", "--json"))["untranslated_chapters"] == []


def test_the_red_chamber_is_proofread(litproj):
    corpus("data/red-chamber")
    scored, _, _ = proofread(litproj, "drifted")
    assert scored["fixed"] >= 0.995
