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


def proofread(litproj, draft):
    """The scorer's figures, the product's own, and the seconds that the four commands took."""
    started = time.perf_counter()
    litproj(
        "import_novel", "red", BOOK / "source.txt", "--to", "en", "--draft", f"a={BOOK / draft}.txt"
    )
    litproj("import_glossary", "red", BOOK / "glossary.csv")
    litproj("run", "red")
    final = litproj.export("red")
    seconds = time.perf_counter() - started
    scorer = [sys.executable, SHARED / "check" / "consistency.py"]
    scored = subprocess.check_output(
        [*scorer, BOOK / f"{draft}.key.json", BOOK / f"{draft}.txt", final]
    )
    return json.loads(scored), json.loads(litproj("report", "red", "--json")), seconds


def found_unaided(litproj, draft):
    """The share of the key's terms that are found, and suggested as the key spells them."""
    litproj(
        "import_novel", "red", BOOK / "source.txt", "--to", "en", "--draft", f"a={BOOK / draft}.txt"
    )
    litproj("run", "red")
    litproj("export_glossary", "red", path := litproj.folder / "all.csv", "--all")
    with path.open(encoding="utf-8-sig") as file:
        suggested = {row["source"]: row["target"] for row in csv.DictReader(file)}
    key = json.loads((BOOK / f"{draft}.key.json").read_text("utf-8"))
    return sum(suggested.get(t["zh"]) in [t["canonical"], *t["variants"]] for t in key) / len(key)


def main():
    for draft in "drifted", "joly":
        with TemporaryDirectory() as one, TemporaryDirectory() as other:
            scored, own, seconds = proofread(Installation(one), draft)
            print(f"{draft}: {seconds:.1f} s\n  scorer: {scored}\n  own: {own['decided_terms']}")
            print(f"  flagged: {own['flagged']}, passages to check: {own['failed_checks']}")
            print(f"  found with no glossary: {found_unaided(Installation(other), draft):.1%}")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
