"""Litproj as a user runs it: real processes on a data folder of their own."""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg

MANAGE = Path(__file__).parents[2] / "manage.py"


class Installation:
    def __init__(self, folder, database="", broker="", **environment):
        """`database` and `broker` are addresses. Without them, it is SQLite and no broker."""
        self.folder, self.database = Path(folder), database
        self._environment = os.environ | {
            "LITPROJ_DATA_DIR": str(folder),
            "DJANGO_SETTINGS_MODULE": "litproj.settings",
            "DATABASE_URL": database,
            "CELERY_BROKER_URL": broker,
            **environment,
        }

    def start(self, *arguments):
        """A command of Litproj's, or with "celery" first, one of Celery's."""
        program = ["-m"] if arguments[:1] == ("celery",) else [MANAGE]
        command = [sys.executable, *program, *map(str, arguments)]
        pipe = subprocess.PIPE
        return subprocess.Popen(command, env=self._environment, stdout=pipe, stderr=pipe, text=True)

    def __call__(self, *arguments, tolerating=None):
        """What a command prints. It must succeed, or fail with the words that are tolerated."""
        with self.start(*arguments) as process:
            output, errors = process.communicate()
        assert process.returncode == 0 or (tolerating and tolerating in errors), errors
        return output

    def add_model(self, server, name, *options, api="openai"):
        address = server.base_url(api)
        self("add_model", name, "--api", api, "--model", name, "--base-url", address, *options)

    def queue(self, model):
        """Ask for the only edition, a chunk a call, as the Run page does, and leave it waiting."""
        script = (
            "from litproj.pipeline import Edition, LanguageModel, Options, start;"
            f"model = LanguageModel.objects.get(name={model!r});"
            "start(Edition.objects.get(), Options([model.pk], preset_name='paper'))"
        )
        self("shell", "--no-imports", "--command", script)

    def query(self, sql):
        if self.database:
            database = psycopg.connect(self.database)
        else:
            database = sqlite3.connect(self.folder / "litproj.sqlite3", timeout=60)
        with closing(database), database:
            cursor = database.execute(sql)
            return cursor.fetchall() if cursor.description else []

    def export(self, slug, text="final", *options):
        path = self.folder / f"{text}.txt"
        self("export_novel", slug, path, "--text", text, *options)
        return path

    def python(self, script):
        """What a script prints, with Django set up."""
        return self("shell", "--no-imports", "--command", script)

    def refusal(self, *arguments):
        """The one line with which a command fails."""
        with self.start(*arguments) as process:
            _, errors = process.communicate()
        assert process.returncode == 1, errors
        [line] = errors.splitlines()
        return line

    @contextmanager
    def serving(self, *options):
        """The address of a `serve` that lasts as long as the block."""
        with self.start("serve", "--port", 0, *options) as server:
            try:
                found = re.search(r"http://[\d.:]+", server.stdout.readline())
                assert found, server.stderr.read()
                yield found[0]
            finally:
                server.terminate()
