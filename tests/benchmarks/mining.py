"""How well and how fast terms are found: python -m tests.benchmarks.mining [--unlabelled]

The stories in labels/ are model-written, and terms.csv is model-labelled: a term is a name of a
person, place, body, work or thing, cut at its true edges. An unlabelled proposal counts as wrong.
"""

import csv
import json
import re
import sys
import time
from collections import Counter
from itertools import groupby
from pathlib import Path

from glossary.mining.findings import KnownTerm, Passage
from glossary.mining.miner import mine
from tests.corpora import SHARED
from translation.formats.txt import decode
from translation.text.alignment import cut_draft
from translation.text.chapters import split_book
from translation.text.chunks import split_chunks

LABELS = Path(__file__).parent / "labels"
RED_CHAMBER = SHARED / "data/red-chamber"
WMT = SHARED / "data/wmt23-mqm"
STORIES = [
    ("cultivation", "en"),
    ("cultivation", "de"),
    ("cultivation", "ru"),
    ("city", "en"),
    ("fantasy", "en"),
    ("court", "en"),
    ("court", "de"),
    ("court", "ru"),
    ("mecha", "en"),
    ("system", "en"),
    ("ghost", "en"),
    ("ghost", "de"),
    ("ghost", "ru"),
]
HELD_OUT = ("furnace", "en")
MARK = re.compile(r"\{(.*?)\|(.*?)\}")
FIRST = 200


def read(path):
    return decode(path.read_bytes())


def story(name, language):
    """A marked story's passages, and its mentions as (passage, start, end, term)."""
    passages, mentions = [], set()
    chapters = read(LABELS / f"story-{name}.txt").split("==\n")[1:]
    for number, chapter in enumerate(chapters):
        for block in chapter.strip().split("\n\n"):
            source, *translations = block.split("\n")
            marked = translations[["en", "de", "ru"].index(language)]
            for mark in MARK.finditer(marked):
                start = len(MARK.sub(r"\2", marked[: mark.start()]))
                mentions.add((len(passages), start, start + len(mark[2]), mark[1]))
            passages.append(Passage(number, source + "\n", (MARK.sub(r"\2", marked) + "\n",)))
    return passages, mentions


def sure_mentions(findings):
    """The mentions that would be rewritten unasked, less those nested in longer ones."""
    located = [m for m in findings.mentions if m.start is not None]
    return {
        (m.passage, m.start, m.end, findings.terms[m.term].source)
        for m in located
        if not m.doubt
        and not any(
            other is not m and (other.passage, other.draft) == (m.passage, m.draft)
            for other in located
            if other.start <= m.start and m.end <= other.end
        )
    }


def novel(source, drafts, size=5):
    """The passages of a novel whose English drafts are aligned by chapter only."""
    chunks = [split_chunks(c.text, c.heading_length, size) for c in split_book(source).chapters]
    cuts = [
        cut_draft(list(zip(chunks, (c.text for c in split_book(d).chapters), strict=True)), "en")
        for d in drafts
    ]
    return [
        Passage(chapter, chunk, tuple(cut[chapter][index] for cut in cuts))
        for chapter, own in enumerate(chunks)
        for index, chunk in enumerate(own)
    ]


def documents(names, source, drafts):
    """The passages of line-aligned files, five lines to each and one document to a chapter."""
    columns = [read(path).rstrip("\n").split("\n") for path in (names, source, *drafts)]
    passages = []
    for number, (_, group) in enumerate(groupby(zip(*columns, strict=True), lambda row: row[0])):
        rows = [row[1:] for row in group]
        for start in range(0, len(rows), 5):
            chinese, *texts = (
                "\n".join(lines) + "\n" for lines in zip(*rows[start : start + 5], strict=True)
            )
            passages.append(Passage(number, chinese, tuple(texts)))
    return passages


def first_proposed(findings):
    """The terms that a linguist meets first: those with most mentions to change."""
    terms = findings.terms
    differing = Counter(
        m.term for m in findings.mentions if m.rendering not in {"", terms[m.term].suggestion}
    )
    order = sorted(range(len(terms)), key=lambda index: -differing[index])
    return [terms[index] for index in order[:FIRST]]


def report_precision(name, findings):
    with (LABELS / "terms.csv").open(encoding="utf-8") as file:
        is_real = {row["source"]: row["is_term"] == "1" for row in csv.DictReader(file)}
    terms = first_proposed(findings)
    unlabelled = [f"{t.source}={t.suggestion}" for t in terms if t.source not in is_real]
    real = sum(is_real.get(term.source, False) for term in terms)
    print(f"{name}: {real} real of the first {len(terms)} ({len(unlabelled)} unlabelled)")
    if "--unlabelled" in sys.argv:
        print("; ".join(unlabelled))


def report_recall(name, passages, key):
    """Of the key's terms that occur three times or more, those given one of its spellings."""
    findings = mine(passages, "en")
    source = "".join(passage.source for passage in passages)
    suggestions = {term.source: term.suggestion for term in findings.terms}
    due = [term for term in key if source.count(term["zh"]) >= 3]
    missed = [
        f"{term['zh']}={suggestions.get(term['zh'])}"
        for term in due
        if suggestions.get(term["zh"]) not in (term["canonical"], *term["variants"])
    ]
    print(f"{name}: {len(due) - len(missed)} of the key's {len(due)} terms", *missed)
    return findings


def report_story(name, language):
    passages, truth = story(name, language)
    counts = Counter(term for *_, term in truth)
    frequent = {term for term, count in counts.items() if count >= 3}
    findings = mine(passages, language)
    untranslated = mine([Passage(p.chapter, p.source, ()) for p in passages], language)
    named, foreseen = (
        len(frequent & {t.source for t in f.terms}) for f in (findings, untranslated)
    )
    print(f"{name}, {language}: {named} of {len(frequent)} names, {foreseen} from the source alone")
    listed = mine(passages, language, [KnownTerm(term) for term in counts])
    for label, sure in (
        ("no glossary", sure_mentions(findings)),
        ("listed", sure_mentions(listed)),
    ):
        print(
            f"  {label}: {len(sure & truth)} of {len(truth)} mentions, {len(sure - truth)} others"
        )


def main():
    import resource  # Not on Windows, where the tests still use this module.

    for draft in ("drifted", "joly"):
        passages = novel(read(RED_CHAMBER / "source.txt"), [read(RED_CHAMBER / f"{draft}.txt")])
        key = json.loads(read(RED_CHAMBER / f"{draft}.key.json"))
        start = time.process_time()
        findings = report_recall(f"{draft}, whole", passages, key)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print(f"  {time.process_time() - start:.1f} s of CPU, {peak} MB at the peak so far")
        report_precision(f"{draft}, whole", findings)
        report_recall(f"{draft}, 1-28", [p for p in passages if p.chapter < 28], key)
        findings = report_recall(f"{draft}, 29-56", [p for p in passages if p.chapter >= 28], key)
        report_precision(f"{draft}, 29-56", findings)
    systems = [WMT / f"{system}.en" for system in ("GPT4-5shot", "ONLINE-B", "HW-TSC")]
    news = documents(WMT / "documents.txt", WMT / "source.zh", systems)
    report_precision("wmt23-mqm", mine(news, "en"))
    for name, language in *STORIES, HELD_OUT:
        report_story(name, language)


if __name__ == "__main__":
    main()
