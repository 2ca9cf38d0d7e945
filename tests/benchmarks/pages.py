"""Times pages and decisions over HTTP, on a novel of 1,000 chapters and 10,000 terms.

    python -m tests.benchmarks.pages FOLDER

The novel is imported into FOLDER the first time, which takes some minutes.
"""

import random
import shutil
import socket
import sys
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import httpx2

from tests.benchmarks.serial import generate
from tests.servers.installation import Installation
from tests.servers.waiting import wait_until

CHAPTERS, TERMS, ROUNDS = 1000, 10_000, 30
EDITION = "/novels/long/en/"


def build(litproj):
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


@contextmanager
def signed_in(litproj):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with litproj.start("serve", "--port", port) as server:
        try:
            link = next(line for line in server.stdout if "/setup/" in line).strip()
            with httpx2.Client(
                base_url=f"http://127.0.0.1:{port}",
                follow_redirects=True,
                timeout=60,
                trust_env=False,
            ) as client:
                client.get(link)
                account = {
                    "username": "mei",
                    "password1": "benchmarking",
                    "password2": "benchmarking",
                }
                post(client, link, account)
                yield client
        finally:
            server.terminate()


def post(client, address, data):
    headers = {"X-CSRFToken": client.cookies["csrftoken"], "HX-Request": "true"}
    return client.post(address, data=data, headers=headers)


def requests(litproj, client, chance):
    """One of each kind of request, for a term that is often among the commonest."""
    entries = litproj.query("SELECT id FROM glossary_entry ORDER BY occurrences DESC")
    [(chunks,)] = litproj.query("SELECT max(id) FROM translation_chunk")
    while True:
        [entry] = entries[int(len(entries) ** chance.random()) - 1]
        chapter, chunk = chance.randint(1, CHAPTERS), chance.randint(1, chunks)
        pages = {
            "novels": "/",
            "dashboard": EDITION,
            "review": f"{EDITION}terms/?term={entry}",
            "review, searched": f"{EDITION}terms/?q={chance.choice(['lin', '瑶', 'Wu Jin'])}",
            "review, one chapter": f"{EDITION}terms/?chapter={chapter}",
            "concordance": f"{EDITION}terms/{entry}/mentions/?page=2",
            "preview": f"{EDITION}terms/{entry}/preview/?rendering=Someone+Else",
            "bulk preview": f"{EDITION}terms/accept/",
            "flags": f"{EDITION}flags/",
            "chapters": f"{EDITION}chapters/?page={chapter // 50 + 1}",
            "reader": f"{EDITION}chapters/{chapter}/",
            "editor": f"{EDITION}passages/{chunk}/edit/",
            "search": f"{EDITION}search/?action=find&pattern={chance.choice(['dawn', 'zebra'])}",
            **{name: f"{EDITION}{name}/" for name in ("rate", "quality", "files", "run", "export")},
        }
        yield {name: lambda a=address: client.get(a) for name, address in pages.items()} | {
            "decision": lambda e=entry: decide(client, e, f"Name {chance.randrange(10**6)}")
        }


def decide(client, entry, rendering):
    return post(client, f"{EDITION}terms/{entry}/decide/", {"seen": 10**9, "rendering": rendering})


def measure(litproj, client, before_each_round):
    seconds = defaultdict(list)
    for _, batch in zip(
        range(ROUNDS + 1), requests(litproj, client, random.Random(2)), strict=False
    ):
        before_each_round()
        for name, request in batch.items():
            started = time.perf_counter()
            request().raise_for_status()
            seconds[name].append(time.perf_counter() - started)
    return {name: times[1:] for name, times in seconds.items()}


def main(folder):
    if not (folder / "litproj.sqlite3").exists():
        build(Installation(folder))
    with TemporaryDirectory() as scratch:
        litproj = Installation(shutil.copytree(folder, Path(scratch) / "data"))

        def is_idle():
            return not litproj.query("SELECT 1 FROM jobs_run WHERE state IN ('queued', 'running')")

        with signed_in(litproj) as client:
            idle = measure(litproj, client, lambda: wait_until(is_idle, pause=0.05))

            [(entry, mentions)] = litproj.query(
                "SELECT id, occurrences FROM glossary_entry ORDER BY occurrences DESC LIMIT 1"
            )
            wait_until(is_idle, pause=0.05)
            started = time.perf_counter()
            decide(client, entry, "The Hero")
            answered = time.perf_counter() - started
            wait_until(is_idle, pause=0.05)
            applied = time.perf_counter() - started

            def keep_busy():
                if is_idle():
                    litproj.query("UPDATE translation_chunk SET due = 2 WHERE chapter_id % 10 = 0")
                    post(client, f"{EDITION}run/", {"preset": "standard", "context": 0})

            busy = measure(litproj, client, keep_busy)

    print(f"{'ms':22}{'median':>8}{'p95':>8}{'p95 during a run':>18}")
    for name, times in idle.items():
        p95s = (
            1000 * quantiles(each, n=20, method="inclusive")[-1] for each in (times, busy[name])
        )
        print(f"{name:22}{1000 * median(times):8.0f}" + "{:8.0f}{:18.0f}".format(*p95s))
    print(f"{mentions:,} mentions: answered in {answered:.2f} s, applied in {applied:.1f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
