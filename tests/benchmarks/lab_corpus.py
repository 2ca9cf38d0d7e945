"""Speed of prepare_corpus, and the context it recovers: python -m tests.benchmarks.lab_corpus"""

import os
import random
import resource
import subprocess
import sys
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.corpora import SHARED
from translation.lab.examples import read_examples
from translation.lab.prompts import read_context

NTREX, RED = SHARED / "data/ntrex", SHARED / "data/red-chamber"


def prepare(folder, name, source, target, *options):
    """Runs the command on two paths or texts, and prints its CPU time."""
    paths = []
    for side, text in ("source", source), ("target", target):
        paths.append(text if isinstance(text, Path) else folder / side)
        if isinstance(text, str):
            paths[-1].write_text(text, encoding="utf-8")
    command = [
        sys.executable,
        "manage.py",
        "prepare_corpus",
        *paths,
        folder / "out.jsonl",
        *options,
    ]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    environment = os.environ | {"LITPROJ_DATA_DIR": str(folder / "data")}
    report = subprocess.check_output(command, text=True, env=environment)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"{name}: {seconds:.1f} s of CPU; {after.ru_maxrss // 1024} MB, the most so far")
    print("".join(f"    {line}\n" for line in report.splitlines() if not line.endswith(" 0.")))


def lines(name):
    return (NTREX / name).read_text(encoding="utf-8").splitlines(keepends=True)


def recovery(folder):
    """Shuffles the news, and checks each recovered context against the true preceding line."""
    rows = list(zip(lines("documents.txt"), lines("text.zh"), lines("text.en"), strict=True))
    (originals := folder / "originals").mkdir()
    preceding = {}
    for number, (_, group) in enumerate(groupby(rows, lambda row: row[0])):
        texts = [english for _, _, english in group]
        (originals / f"{number}.txt").write_text("".join(texts), encoding="utf-8")
        preceding |= {" ".join(b.split()): a for a, b in zip(["", *texts], texts, strict=False)}
    _, source, target = map("".join, zip(*random.Random(0).sample(rows, len(rows)), strict=True))
    prepare(folder, "shuffled news", source, target, "--target-originals", originals)
    right = wrong = 0
    for example in read_examples(folder / "out.jsonl"):
        if example.document.startswith("target"):
            context, truth = read_context(example.prompt)[1], preceding[example.translation].split()
            is_right = context.split()[-len(truth) :] == truth
            right, wrong = right + is_right, wrong + (not is_right)
    print(f"    Of {len(rows):,} lines, {right:,} have their true context and {wrong} another.\n")


def main():
    source, target = lines("text.zh"), lines("text.en")
    with TemporaryDirectory() as name:
        folder = Path(name)
        prepare(folder, "20 lines", "".join(source[:20]), "".join(target[:20]))
        prepare(folder, "news", NTREX / "text.zh", NTREX / "text.en")
        recovery(folder)
        prepare(folder, "Red Chamber, by chapter", RED / "source.txt", RED / "joly.txt")
        for times in 10, 100:
            texts = "".join(source) * times, "".join(target) * times
            prepare(folder, f"news, {times} times", *texts)
        for times in 10, 100:
            texts = "".join(source) * times, "".join(target) * times
            prepare(folder, f"news, {times} times, in full", *texts, "--hints", "--context", "both")


if __name__ == "__main__":
    main()
