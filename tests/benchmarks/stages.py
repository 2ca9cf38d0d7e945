"""Times every stage through each interface, at 3, 56 and 560 chapters."""

import json
import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.benchmarks.interfaces import Api, Commands, Pages
from tests.benchmarks.loop import BOOK
from tests.benchmarks.people import wait_until_idle
from tests.benchmarks.tables import print_table
from tests.servers import diary
from tests.servers.installation import Installation
from tests.servers.server import ModelServer
from translation.formats.txt import decode
from translation.text.chapters import split_book

SIZES = (3, 56, 560)
DAYS = 40
EMBEDDED = {"align": "Align", "merge": "Merge", "extract": "Find terms", "proofread": "Locate"}
BY_MODEL = {"translator": "Translate", "editor": "Edit", "extractor": "Extract by model"}


def red_chamber(name, heading, chapters):
    """Its 56 chapters, cut short or repeated."""
    book = split_book(decode((BOOK / name).read_bytes()))
    return "".join(
        f"{heading.format(number)}\n{chapter.text[chapter.heading_length :]}"
        for number, chapter in enumerate(islice(cycle(book.chapters), chapters), 1)
    ).replace("\n", "\n\n")


class Stopwatch:
    def __init__(self, litproj):
        self.litproj, self.figures = litproj, Counter()
        self.peak = 0

    @contextmanager
    def step(self, name, *, in_stages=()):
        """Times a step, and those stages of a run that have a label in `in_stages`."""
        ended = threading.Event()
        watcher = threading.Thread(target=self._watch, args=[ended, dict(in_stages)])
        watcher.start()
        started = time.perf_counter()
        try:
            yield
        finally:
            self.figures[name] += time.perf_counter() - started
            ended.set()
            watcher.join()

    def _watch(self, ended, labels):
        running = "SELECT stages, position FROM jobs_run WHERE state = 'running' AND NOT is_urgent"
        last = time.perf_counter()
        while not ended.wait(0.05):
            with suppress(psutil.NoSuchProcess):
                processes = psutil.Process().children(recursive=True)
                self.peak = max(self.peak, sum(each.memory_info().rss for each in processes))
            now = time.perf_counter()
            for stages, position in self.litproj.query(running) if labels else ():
                if label := labels.get(json.loads(stages)[position]):
                    self.figures[label] += now - last
            last = now


def measure(interface, chapters):
    """Seconds by stage, and the most memory that all of Litproj's processes held at once."""
    with TemporaryDirectory() as folder, ModelServer(diary.roles()) as server:
        litproj = Installation(folder)
        source, draft, days = (Path(folder, f"{name}.txt") for name in ("red", "draft", "diary"))
        source.write_text(red_chamber("source.txt", "第{}回", chapters), "utf-8")
        draft.write_text(red_chamber("drifted.txt", "Chapter {}", chapters), "utf-8")
        days.write_text(diary.source(chapters, DAYS), "utf-8")
        for name in "a", "b", "editor":
            litproj.add_model(server, name)
        watch = Stopwatch(litproj)
        with interface.of(litproj) as user:

            def finish():
                user.finish()
                wait_until_idle(litproj)

            with watch.step("Import"):
                user.add_novel(source, draft)
            with watch.step("First run, in all", in_stages=EMBEDDED):
                finish()
            with watch.step("Glossary, applied"):
                user.add_glossary(BOOK / "glossary.csv")
                finish()
            with watch.step("Report"):
                user.report()
            for format in "txt", "epub":
                with watch.step(f"Export {format.upper()}"):
                    assert len(user.export(format)) > 10_000 * chapters
            user.add_novel(days)
            wait_until_idle(litproj)
            with watch.step("Run with models, in all", in_stages=BY_MODEL):
                user.translate()
                wait_until_idle(litproj)
        return watch.figures | Counter({"Peak memory, GB": watch.peak / 2**30})


def main(interfaces=(Commands, Pages, Api), sizes=SIZES):
    measured = [[measure(interface, size) for size in sizes] for interface in interfaces]

    def cell(name, by_size):
        return " / ".join(f"{figures[name]:.1f}" for figures in by_size)

    def growth(name):
        ratios = [large[name] / small[name] for *_, small, large in measured if small[name]]
        return f"{max(ratios):.1f}" if ratios else ""

    print_table(
        ["Seconds", *(interface.name for interface in interfaces), "Worst growth"],
        (
            [name, *(cell(name, by_size) for by_size in measured), growth(name)]
            for name in measured[0][-1]
        ),
    )
