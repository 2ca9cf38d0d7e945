"""Calls a second with 1 s latency: python -m tests.benchmarks.throughput [run|serve|bbook]

`run` and `serve` translate the Red Chamber five sentences a call, 64 calls in flight. The rate is
taken at the server, from the first call's arrival to the last one's answer.

`bbook` needs bbook-maker, installed apart: give its program with --bbook-maker.
"""

import argparse
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.corpora import SHARED
from tests.servers import casts
from tests.servers.installation import Installation
from tests.servers.server import ModelServer
from tests.servers.waiting import wait_until

LATENCY = 1.0
WIDTH = 64
RED_CHAMBER, WMT23 = SHARED / "data/red-chamber", SHARED / "data/wmt23-mqm"
SYSTEM = "GPT4-5shot"


@contextmanager
def installed(roles, *source):
    with TemporaryDirectory() as folder, ModelServer(roles, latency=LATENCY) as server:
        litproj = Installation(folder)
        litproj("import_novel", "book", *source)
        yield litproj, server


def rate(command, roles):
    with installed(roles, RED_CHAMBER / "source.txt") as (litproj, server):
        litproj.add_model(server, "drifted", "--concurrency", WIDTH)
        if command == "serve":
            litproj.queue("drifted")
            arguments = ["serve", "--port=0"]
        else:
            arguments = ["run", "book", "--translator=drifted", "--preset=paper"]
        merged = "SELECT 1 FROM translation_revision LIMIT 1"
        with litproj.start(*arguments) as process:
            try:
                wait_until(lambda: litproj.query(merged), seconds=600, pause=1)
            finally:
                process.terminate()
        calls = server.calls
        seconds = max(call.finished for call in calls) - calls[0].started
        share = len(calls) / seconds / (WIDTH / LATENCY)
        print(
            f"{command}: {len(calls):,} calls in {seconds:.1f} s, at most {server.most_in_flight} "
            f"in flight: {share:.1%} of the ideal rate (load {os.getloadavg()[0]:.1f})",
            flush=True,
        )


def compare(program):
    """Both with their default settings, from a text file to a translated one."""
    roles, source = casts.wmt23(WMT23), WMT23 / "source.zh"
    started = time.monotonic()
    with installed(roles, source, "--aligned") as (litproj, server):
        litproj.add_model(server, SYSTEM)
        litproj("run", "book", f"--translator={SYSTEM}")
        show("Litproj", litproj.export("book"), server, started)

    with TemporaryDirectory() as folder, ModelServer(roles, latency=LATENCY) as server:
        book = shutil.copy(source, Path(folder, "book.txt"))
        command = [program, "--book_name", book, "--language=en", "--single_translate"]
        command += [f"--api_base={server.base_url()}", f"--model={SYSTEM}", "--key=unused"]
        started = time.monotonic()
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        show("bbook-maker", Path(folder, "book_bilingual.txt"), server, started)


def show(name, output, server, started):
    seconds, used = time.monotonic() - started, server.totals()
    words = len(output.read_text("utf-8").split())
    print(
        f"{name}: {seconds:.1f} s, {used['calls']} calls, {used['input']:,} tokens in, "
        f"{used['output']:,} out; {words:,} words written"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["run", "serve", "bbook"])
    parser.add_argument("--bbook-maker", metavar="PROGRAM", default=shutil.which("bbook_maker"))
    arguments = parser.parse_args()
    if commands := [name for name in ("run", "serve") if arguments.part in (None, name)]:
        roles = casts.red_chamber(RED_CHAMBER)
        for command in commands:
            rate(command, roles)
    if arguments.part in (None, "bbook"):
        if not arguments.bbook_maker:
            parser.exit(1, "bbook-maker was not found; give its program with --bbook-maker.\n")
        compare(arguments.bbook_maker)


if __name__ == "__main__":
    main()
