"""Several machines on one database. Each is a data folder, and its processes end with the block."""

import re
import threading
from contextlib import ExitStack

from tests.servers.installation import Installation
from tests.servers.waiting import wait_until

PATIENCE = 180


class Cluster(ExitStack):
    def __init__(self, folder, database="", broker=""):
        super().__init__()
        self.folder, self._addresses = folder, (database, broker)
        self.litproj = self.machine("main")

    def machine(self, name):
        settings = {"LITPROJ_SECRET_KEY": "k" * 50, "LITPROJ_LOG_LEVEL": "info"}
        return Installation(self.folder / name, *self._addresses, **settings)

    def start(self, *arguments, on="main"):
        process = self.enter_context(self.machine(on).start(*arguments))
        self.callback(process.kill)
        return process

    def serve(self, *options, port=0):
        """The process and its address."""
        process = self.start("serve", "--port", port, *options)
        found = re.search(r"http://[\d.:]+", process.stdout.readline())
        assert found, process.stderr.read()
        # On a full disk the log goes here. A terminal would read it, and a full pipe blocks.
        threading.Thread(target=process.stderr.read, daemon=True).start()
        return process, found[0]

    def log(self, name):
        path = self.folder / name / "litproj.log"
        return path.read_text("utf-8") if path.exists() else ""

    def python(self, script):
        prepare = "from litproj.upgrading import prepare_database; prepare_database()"
        return self.litproj.python(f"{prepare}\n{script}")

    def add_diaries(self, **chapters):
        self.python(
            "from tests.books import make_edition; from tests.servers import diary\n"
            f"for slug, many in {chapters}.items(): make_edition(diary.source(many), slug=slug)"
        )

    def queue(self, *orders):
        """Start runs of a chunk a call, all at once. An order is a slug, a model and a budget."""
        self.python(
            "from django.db.transaction import atomic\n"
            "from litproj.pipeline import Edition, LanguageModel, Options, start\n"
            "with atomic():\n"
            f"    for slug, name, budget in {orders}:\n"
            "        model = LanguageModel.objects.get(name=name)\n"
            "        options = Options([model.pk], preset_name='paper')\n"
            "        start(Edition.objects.get(novel__slug=slug), options, budget=budget)"
        )

    def column(self, sql):
        return [value for (value,) in self.litproj.query(sql)]

    def wait_until(self, condition):
        wait_until(condition, PATIENCE, pause=0.1)

    def wait_for_runs(self):
        active = "SELECT id FROM jobs_run WHERE state IN ('queued', 'running')"
        self.wait_until(lambda: not self.column(active))
