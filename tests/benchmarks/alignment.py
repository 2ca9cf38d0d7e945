"""Accuracy and speed of alignment: python -m tests.benchmarks.alignment [--huge]"""

import random
import resource
import sys
import time
from itertools import groupby

from tests.corpora import SHARED
from translation.formats.txt import decode
from translation.text.alignment import cut_draft
from translation.text.chapters import split_book
from translation.text.chunks import split_chunks
from translation.text.languages import LANGUAGES
from translation.text.sentence_alignment import align_sentences

DROPPED = 0.05  # On each side.
MERGED = 0.05
SEEDS = range(20)


def ntrex_documents(language):
    """Each document as a list of (Chinese line, translated line)."""
    folder = SHARED / "data/ntrex"
    names, source, target = (
        (folder / name).read_text(encoding="utf-8").strip().split("\n")
        for name in ("documents.txt", "text.zh", f"text.{language}")
    )
    rows = zip(names, source, target, strict=True)
    return [
        [(ours.strip(), theirs.strip() + " ") for _, ours, theirs in document]
        for _, document in groupby(rows, key=lambda row: row[0])
    ]


def damage(pairs, rng):
    """Drop and merge sentences on both sides. Returns the two sides and the true beads."""
    sides, beads, index = ([], []), set(), 0
    while index < len(pairs):
        draw, side = rng.random(), rng.randrange(2)
        merging = 2 * DROPPED <= draw < 2 * (DROPPED + MERGED)
        taken = pairs[index : index + 1 + merging]
        index += len(taken)
        halves = [list(half) for half in zip(*taken, strict=True)]
        if merging:
            first, *rest = halves[side]
            joint = ", " if side else "，"
            halves[side] = [joint.join([first.rstrip(".。 "), *rest]) if rest else first]
        elif draw < 2 * DROPPED:
            halves[side] = []
        (i, j), (k, m) = map(len, sides), map(len, halves)
        if k and m:
            beads.add((i, i + k, j, j + m))
        sides[0].extend(halves[0])
        sides[1].extend(halves[1])
    return *sides, beads


def strict_f1(documents, language, *, alone=False):
    """A bead counts only if it has exactly the right sentences on both sides."""
    chapters = [(source, target) for source, target, _ in documents]
    books = [[chapter] for chapter in chapters] if alone else [chapters]
    paths = [path for book in books for path in align_sentences(book, language).beads]
    found = {(n, *bead) for n, path in enumerate(paths) for bead in path.tolist()}
    true = {(n, *bead) for n, (_, _, beads) in enumerate(documents) for bead in beads}
    return 2 * len(found & true) / (len(found) + len(true))


def exact_pieces(documents, language, size=5):
    """The share of chunks whose piece is exactly right, from a draft that is one paragraph."""
    chapters, truth = [], []
    for pairs in documents:
        groups = [pairs[start : start + size] for start in range(0, len(pairs), size)]
        truth += (pieces := ["".join(theirs for _, theirs in group) for group in groups])
        chapters.append((["".join(ours for ours, _ in group) for group in groups], "".join(pieces)))
    found = [piece for pieces in cut_draft(chapters, language) for piece in pieces]
    return sum(a == b for a, b in zip(found, truth, strict=True)) / len(truth)


def red_chamber():
    source, draft = (
        split_book(decode((SHARED / "data/red-chamber" / name).read_bytes())).chapters
        for name in ("source.txt", "joly.txt")
    )
    pairs = zip(source, draft, strict=True)
    return [(split_chunks(a.text, a.heading_length), b.text) for a, b in pairs]


def report_speed(name, chapters):
    start = time.process_time()
    cut_draft(chapters, "en")
    seconds = time.process_time() - start
    characters = sum(len(chunk) for chunks, _ in chapters for chunk in chunks)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{name}: {characters:,} characters, {seconds:.1f} s of CPU, {megabytes} MB at peak")


def report_accuracy(name, documents, language):
    books = [[damage(d, rng) for d in documents] for rng in map(random.Random, SEEDS)]
    scores = [strict_f1(book, language) for book in books]
    print(
        f"{language:8}  {name:9}  {sum(scores) / len(scores):9.3f}  {min(scores):10.3f}"
        f"  {strict_f1(books[0], language, alone=True):23.3f}"
        f"  {exact_pieces(documents, language):12.3f}"
    )


def main():
    chapters = red_chamber()
    report_speed("Red Chamber", chapters)
    if "--huge" in sys.argv:
        chunks = [chunk for chunks, _ in chapters for chunk in chunks]
        report_speed("One chapter", [(chunks * 8, "".join(text for _, text in chapters) * 8)])
        return
    print("language  documents  F1 (mean)  F1 (worst)  F1, each document alone  exact pieces")
    for language in LANGUAGES:
        documents = ntrex_documents(language)
        report_accuracy("all", documents, language)
        report_accuracy("held out", documents[1::2], language)


if __name__ == "__main__":
    main()
