"""An installation with a generated novel of 1,000 chapters and 10,000 terms."""

import shutil
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.serial import generate
from tests.servers.installation import Installation

CHAPTERS, TERMS = 1000, 10_000
EDITION = "/novels/long/en/"


@contextmanager
def installed(folder):
    """A copy of the novel in `folder`, where it is imported the first time."""
    if not (folder / "litproj.sqlite3").exists():
        _build(Installation(folder))
    with TemporaryDirectory() as scratch:
        yield Installation(shutil.copytree(folder, Path(scratch) / "data"))


def _build(litproj):
    source, draft, names = generate(CHAPTERS, TERMS)
    litproj.folder.mkdir(parents=True, exist_ok=True)
    files = {"source.txt": source, "draft.txt": draft, "terms.csv": "\n".join(["source", *names])}
    for name, text in files.items():
        (litproj.folder / name).write_text(text, "utf-8")
    source, draft, terms = (litproj.folder / name for name in files)
    for command in [
        ("import_novel", "long", source, "--to", "en", "--draft", f"a={draft}"),
        ("import_glossary", "long", terms),
        ("run", "long"),
    ]:
        started = time.perf_counter()
        litproj(*command)
        print(f"{command[0]}: {time.perf_counter() - started:.0f} s", flush=True)


def entries_by_use(litproj):
    return [
        pk for (pk,) in litproj.query("SELECT id FROM glossary_entry ORDER BY occurrences DESC")
    ]


def draw_entry(entries, chance):
    """One that is often among the commonest."""
    return entries[int(len(entries) ** chance.random()) - 1]


def keep_busy(litproj, manager):
    """Have a tenth of the book mined again, unless a run is under way."""
    if not litproj.query("SELECT 1 FROM jobs_run WHERE state = 'running' AND NOT is_urgent"):
        litproj.query(
            "UPDATE translation_chunk SET due = 2 WHERE chapter_id / 10 * 10 = chapter_id"
        )
        manager.submit(f"{EDITION}run/", {"preset": "standard", "context": 0})
