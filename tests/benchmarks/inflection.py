"""Renames people and places in NTREX's Russian and German, and checks the endings.

    python -m tests.benchmarks.inflection [--show SET]

The labels are model-labelled: a case for each mention, read from its sentence, and the new name's
form in that case, written without the rewriter. `expected` replaces line[edit_start:edit_end]. It
lists alternatives with "|", and is empty where no local edit is right, so that only a doubt is.
A "near" change keeps the grammatical gender (and in German the article); a "far" one need not.
A "mixed" set has some of each. Model-written web-novel sentences are scored after the news.
"""

import argparse
import csv
import time
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from glossary.rewriting.edits import Doubt
from glossary.rewriting.inflection import find_forms
from glossary.rewriting.rewriter import reword
from tests.corpora import SHARED
from tests.glossary.rewriting import prose

LABELS = Path(__file__).parent / "labels" / "inflection.csv"
COLUMNS = ("right", "flagged", "wrong", "right guess", "located", "oblique")


@cache
def lines(language):
    return (SHARED / f"data/ntrex/text.{language}").read_text(encoding="utf-8").split("\n")


def labels():
    with LABELS.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def judge(label):
    """The columns that one mention counts towards, and a line that shows what happened."""
    language, found = label["language"], label["found"]
    line = lines(language)[int(label["line"]) - 1]
    span = int(label["start"]), int(label["end"])
    result = reword(line, *span, found, label["wanted"], language, label["kind"], label["gender"])
    edit = result.guess if isinstance(result, Doubt) else result
    before, after = line[: int(label["edit_start"])], line[int(label["edit_end"]) :]
    expected = [before + form + after for form in label["expected"].split("|") if form]
    right = edit.apply(line) in expected
    outcome = "flagged" if isinstance(result, Doubt) else "right" if right else "wrong"
    marks = {
        outcome: True,
        "right guess": right,
        "located": span in find_forms(line, found, language),
        "oblique": label["case"] not in ("nom", "none"),
    }
    shown = f"{line[: edit.start][-50:]}[{edit.text}]{line[edit.end :][:40]}"
    note = f"{outcome}: {shown} (expected {label['expected']!r}) {getattr(result, 'reason', '')}"
    return [column for column, holds in marks.items() if holds], note


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--show", metavar="SET", help="print the mentions not rewritten right")
    show = parser.parse_args().show
    tallies = defaultdict(Counter)
    started = time.process_time()
    for label in labels():
        marks, note = judge(label)
        for change in (label["change"], "all"):
            tallies[label["language"], label["set"], change].update([*marks, "mentions"])
        if label["set"] == show and "right" not in marks:
            print(note)
    print(f"{'':22}{'mentions':>9}" + "".join(f"{column:>13}" for column in COLUMNS))
    for key, tally in sorted(tallies.items()):
        shares = (f"{tally[c]} {tally[c] / tally['mentions']:6.1%}" for c in COLUMNS)
        print(f"{' '.join(key):22}{tally['mentions']:9}" + "".join(f"{s:>13}" for s in shares))
    count = len(labels())
    for renaming in prose.RENAMINGS:
        tally = Counter(outcome for outcome, _ in prose.outcomes(*renaming))
        count += tally.total()
        shares = ", ".join(f"{tally[c]} {c} ({tally[c] / tally.total():.1%})" for c in COLUMNS[:3])
        print(f"prose, {renaming[1]} → {renaming[2]}: {tally.total()} sentences: {shares}")
    print(f"{count} mentions in {time.process_time() - started:.1f} s of CPU time")


if __name__ == "__main__":
    main()
