"""Runs the marked stories through the commands: python -m tests.benchmarks.stories [NAME]...

Without a glossary it counts the names proposed. With one, which gives every term a new name that
no draft uses, it compares the export with the marks. Each story runs in both scripts.
"""

import csv
import re
import sys
from collections import Counter
from itertools import groupby
from tempfile import TemporaryDirectory

from opencc import OpenCC

from glossary.mining.script import simplified
from tests.benchmarks.mining import HELD_OUT, STORIES, story
from tests.benchmarks.renaming import flags_of, reason_flagged
from tests.servers.installation import Installation
from translation.text.spans import WordDiff, overlap


def load(litproj, passages, script):
    """Import a story as a novel with a heading to each chapter, aligned by chapter only."""
    source, draft = litproj.folder / "source.txt", litproj.folder / "draft.txt"
    chapters = [list(group) for _, group in groupby(passages, lambda passage: passage.chapter)]
    chinese = english = ""
    for number, own in enumerate(chapters, 1):
        lacks_heading = not own[0].texts[0].startswith("Chapter ")
        chinese += f"第{number}章\n" * lacks_heading + "".join(p.source for p in own)
        english += f"Chapter {number}\n" * lacks_heading + "".join(p.texts[0] for p in own)
    source.write_text(script(chinese), "utf-8")
    draft.write_text(english, "utf-8")
    litproj("import_novel", "s", source, "--to", "en", "--draft", f"a={draft}")


def proposed(litproj):
    litproj("run", "s")
    litproj("export_glossary", "s", path := litproj.folder / "all.csv", "--all")
    with path.open(encoding="utf-8-sig") as file:
        return {simplified(row["source"]) for row in csv.DictReader(file)}


def renamed(litproj, passages, truth):
    """Count the marked mentions by what became of them, and the edits outside them."""
    terms = sorted({term for *_, term in truth})
    wanted = {term: f"Zor{chr(97 + n // 26)}{chr(97 + n % 26)}ek" for n, term in enumerate(terms)}
    rows = "".join(f"{term},{name}\n" for term, name in wanted.items())
    (path := litproj.folder / "names.csv").write_text("source,target\n" + rows, "utf-8")
    litproj("import_glossary", "s", path)
    litproj("run", "s")
    lines = litproj.export("s").read_text("utf-8-sig").split("\n")
    paragraphs = [line for line in lines if line and not re.fullmatch(r"Chapter \d+", line)]
    tally, flags = Counter(), flags_of(litproj)
    for index, (passage, new) in enumerate(zip(passages, paragraphs, strict=True)):
        old = passage.texts[0].rstrip()
        marks = [((start, end), term) for at, start, end, term in truth if at == index]
        diff = WordDiff(old, new)
        tally["stray"] += sum(not any(overlap(c.old, s) for s, _ in marks) for c in diff.changes)
        for span, term in marks:
            if change := next((c for c in diff.changes if overlap(c.old, span)), None):
                whole = change.old[0] <= span[0] and span[1] <= change.old[1]
                outcome = "fixed" if whole and wanted[term] in new[slice(*change.new)] else "wrong"
            else:
                outcome = "flagged" if reason_flagged(diff.carry(*span), new, flags) else "missed"
            tally[outcome] += 1
    return tally


def main():
    english = [name for name, language in (*STORIES, HELD_OUT) if language == "en"]
    for name in sys.argv[1:] or english:
        passages, truth = story(name, "en")
        counts = Counter(term for *_, term in truth)
        frequent = {term for term, count in counts.items() if count >= 3}
        for label, script in ("simplified", str), ("traditional", OpenCC("s2t").convert):
            with TemporaryDirectory() as folder:
                load(litproj := Installation(folder), passages, script)
                found = proposed(litproj)
                tally = renamed(litproj, passages, truth)
            print(
                f"{name}, {label}: {len(frequent & found)} of {len(frequent)} names,",
                f"{len(found - counts.keys())} other proposals; of {len(truth)} mentions",
                ", ".join(f"{tally[o]} {o}" for o in ("fixed", "flagged", "missed", "wrong")),
                f"and {tally['stray']} stray edits",
            )


if __name__ == "__main__":
    main()
