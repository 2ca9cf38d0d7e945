"""Tokens and calls of `standard` against `paper`: python -m tests.benchmarks.tokens [CORPUS]

Each preset takes a fresh import through two `run` commands, and the server counts. The first run
translates, edits and finds terms. The second follows the decisions, and applies them.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.corpora import SHARED
from tests.servers import casts
from tests.servers.installation import Installation
from tests.servers.roles import Roles
from tests.servers.server import EDITOR, ModelServer

GAPS = "no usable translation"
"""A replayed translation may lack a passage. Both presets pay for their retries."""


@dataclass
class Book:
    roles: Roles
    translators: tuple
    source: list
    """The arguments of `import_novel`."""
    decisions: Path | None
    """A glossary file. Terms that it leaves open are decided as suggested."""
    key: list
    """The spellings that consistency is scored on, the same for both presets."""


def wmt23(_share):
    folder = SHARED / "data/wmt23-mqm"
    roles = casts.wmt23(folder)
    roles.glossary = casts.wmt23_glossary(folder)
    key = [{"canonical": first, "variants": rest} for first, *rest in roles.glossary.values()]
    return Book(roles, casts.WMT23_TRANSLATORS, [folder / "source.zh", "--aligned"], None, key)


def red_chamber(share):
    folder = SHARED / "data/red-chamber"
    roles = casts.red_chamber(folder, share)
    key = json.loads((folder / "drifted.key.json").read_text("utf-8"))
    return Book(roles, (*roles.translators,), [folder / "source.txt"], folder / "glossary.csv", key)


BOOKS = {"wmt23-mqm": wmt23, "red-chamber": red_chamber}


def measure(book, preset):
    """The server's totals before any decision, and at the end."""
    with TemporaryDirectory() as folder, ModelServer(book.roles) as server:
        litproj = Installation(folder)
        litproj("import_novel", "book", *book.source)
        for name in (*book.translators, EDITOR):
            litproj.add_model(server, name)
        run = ["run", "book", "--preset", preset, "--editor", EDITOR, "--proofreader", EDITOR]
        run += [f"--translator={name}" for name in book.translators]
        print(f"{preset}, estimated:\n{litproj(*run, '--estimate')}", end="")
        litproj(*run, tolerating=GAPS)
        undecided = server.totals()
        if book.decisions:
            litproj("import_glossary", "book", book.decisions)
        litproj(*run, "--accept-suggestions", tolerating=GAPS)
        decided = server.totals()
        print(f"{preset}, counted:")
        for agent in dict.fromkeys(call.agent for call in server.calls):
            counts = server.totals(agent=agent)
            print("  {0}: {calls:,} calls, {input:,} in, {output:,} out".format(agent, **counts))
        failures = Counter(litproj.query("SELECT agent, reason FROM translation_failure"))
        print(f"  failed passages: {dict(failures) or 'none'}")
        print(f"  consistency: {consistency(litproj, book.key)}", flush=True)
    return undecided, decided


def consistency(litproj, key):
    """Scored on the exported text by a script that shares no code with Litproj."""
    path = litproj.folder / "key.json"
    path.write_text(json.dumps(key), "utf-8")
    texts = [litproj.export("book", text, "--allow-incomplete") for text in ("merged", "final")]
    command = [sys.executable, SHARED / "check/consistency.py", path, *texts]
    scores = json.loads(subprocess.check_output(command))
    flagged = json.loads(litproj("report", "book", "--json"))["flagged"]
    return (
        f"{scores['renderings_before']} renderings a term before, "
        f"{scores['renderings_after']} after; {flagged} mentions flagged"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", choices=BOOKS)
    parser.add_argument(
        "--naming-share", type=float, default=0.5, help="of the Red Chamber editor's lines"
    )
    arguments = parser.parse_args()
    for name in [arguments.corpus] if arguments.corpus else BOOKS:
        print(f"== {name}")
        book = BOOKS[name](arguments.naming_share)
        results = measure(book, "standard"), measure(book, "paper")
        for label, standard, paper in zip(("no decisions", "whole loop"), *results, strict=True):
            ratios = (
                f"{unit} {standard[unit]:,} / {paper[unit]:,} = {standard[unit] / paper[unit]:.3f}"
                for unit in ("tokens", "calls")
            )
            print(f"{label}: {', '.join(ratios)}")


if __name__ == "__main__":
    main()
