"""Runs the Red Chamber from import to export by command, and scores it independently.

python -m tests.benchmarks.loop
"""

import csv
import json
import resource
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

from tests.corpora import SHARED
from tests.servers.installation import Installation

BOOK = SHARED / "data" / "red-chamber"


def import_novel(litproj, draft):
    source, text = BOOK / "source.txt", BOOK / f"{draft}.txt"
    litproj("import_novel", "red", source, "--to", "en", "--draft", f"a={text}")


def score(litproj, draft, final):
    """The independent scorer's figures, and the product's own."""
    files = BOOK / f"{draft}.key.json", BOOK / f"{draft}.txt", final
    scored = subprocess.check_output([sys.executable, SHARED / "check" / "consistency.py", *files])
    return json.loads(scored), json.loads(litproj("report", "red", "--json"))


def proofread(litproj, draft):
    """Both sets of figures, and the seconds that the four commands took."""
    started = time.perf_counter()
    import_novel(litproj, draft)
    litproj("import_glossary", "red", BOOK / "glossary.csv")
    litproj("run", "red")
    final = litproj.export("red")
    seconds = time.perf_counter() - started
    return *score(litproj, draft, final), seconds


def clear_flags(litproj, draft):
    key = str(BOOK / f"{draft}.key.json")
    script = f"from tests.benchmarks.flags import answer_flags; answer_flags({key!r})"
    litproj("shell", "--no-imports", "--command", script)
    return score(litproj, draft, litproj.export("red"))


def found_unaided(litproj, draft):
    """The share of the key's terms that are found, and suggested as the key spells them."""
    import_novel(litproj, draft)
    litproj("run", "red")
    litproj("export_glossary", "red", path := litproj.folder / "all.csv", "--all")
    with path.open(encoding="utf-8-sig") as file:
        suggested = {row["source"]: row["target"] for row in csv.DictReader(file)}
    key = json.loads((BOOK / f"{draft}.key.json").read_text("utf-8"))
    return sum(suggested.get(t["zh"]) in [t["canonical"], *t["variants"]] for t in key) / len(key)


def show(title, scored, own):
    print(f"{title}: {own['flagged']} flagged\n  scorer: {scored}\n  own: {own['decided_terms']}")


def main():
    for draft in "drifted", "joly":
        with TemporaryDirectory() as one, TemporaryDirectory() as other:
            *figures, seconds = proofread(Installation(one), draft)
            show(f"{draft}, in {seconds:.1f} s", *figures)
            show("With the flags answered", *clear_flags(Installation(one), draft))
            print(f"Found with no glossary: {found_unaided(Installation(other), draft):.1%}")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
