"""Renames people and places in NTREX's Russian and German by command, and scores the export.

    python -m tests.benchmarks.renaming [--show] [--change far] [LANGUAGE:SET]...

The glossary gives only the Chinese and the new name, so the old name has to be found. The expected
endings are those of `inflection`. labels/names.csv, also model-labelled, has each name's Chinese
spellings, the other names of the same place, and longer names that only contain it. Its
names go into numbered glossaries of up to 20. A change anywhere but in the name is a stray edit.
"""

import argparse
import csv
import re
from collections import Counter
from itertools import groupby
from tempfile import TemporaryDirectory

from tests.benchmarks.inflection import LABELS, labels, lines
from tests.corpora import SHARED
from tests.servers.installation import Installation
from translation.text.spans import WordDiff, overlap

NTREX = SHARED / "data/ntrex"
CHANGES = {"near": ("near", "mixed"), "far": ("far",)}
OUTCOMES = ("right", "flagged", "missed", "wrong")
SPELLINGS = ("name", "others")
SOLID_WORD = re.compile(r"\w{5,}|[A-ZА-Я]{2,}")  # No article or preposition.
ENDINGS = {
    "ru": ("(?:ы[йе]|ая|ое|[йяаыь])$", "(?:[аеиуыьюяй]|[аеоы][мйхея]|[аы]ми|ого|ому|ую|ов)?"),
    "de": ("es?$", "(?:e?s|e[mnr]?)?"),
}
MENTIONS = """
    SELECT chunk.id, revision.text, mention.start, mention.doubt FROM translation_chunk chunk
    JOIN translation_chapter chapter ON chapter.id = chunk.chapter_id
    JOIN translation_revision revision ON revision.id = chunk.head_id
    LEFT JOIN glossary_mention mention ON mention.revision_id = revision.id AND mention.doubt != ''
    ORDER BY chapter.number, chunk.position
"""


def names():
    with LABELS.with_name("names.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def is_of(label, entry):
    return f" {label['found']}".endswith(f" {entry['name']}")


def any_form(entries, language, *columns):
    """A pattern for the names with any ending, written without the product's grammar."""
    ending, endings = ENDINGS[language]
    spellings = (n for e in entries for n in "|".join(map(e.get, columns)).split("|") if n)
    forms = (r"\s".join(re.sub(ending, "", w) + endings for w in n.split()) for n in spellings)
    return re.compile(rf"\b(?:{'|'.join(forms) or '(?!)'})\b")


def is_within(span, pattern, line):
    return any(overlap(span, match.span()) for match in pattern.finditer(line))


def rename(litproj, language, glossary):
    """The exported lines, and the flags."""
    draft = f"a={NTREX / f'text.{language}'}"
    litproj("import_novel", "n", NTREX / "text.zh", "--aligned", "--to", language, "--draft", draft)
    with (path := litproj.folder / "names.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("source", "target", "kind", "gender"), *glossary])
    litproj("import_glossary", "n", path)
    litproj("run", "n", tolerating="usable translation")
    exported = litproj.export("n", "final", "--allow-incomplete").read_text("utf-8-sig")
    return exported.split("\n"), flags_of(litproj)


def flags_of(litproj):
    """The reason for each flag, by its line of the working text and its offset there."""
    book, reasons = "", {}
    for (_, text), rows in groupby(litproj.query(MENTIONS), lambda row: row[:2]):
        reasons |= {len(book) + start: reason for *_, start, reason in rows if start is not None}
        book += text
    starts = [(book.rfind("\n", 0, offset) + 1, offset) for offset in reasons]
    return {(book[start : book.index("\n", at)], at - start): reasons[at] for start, at in starts}


def reason_flagged(span, line, flags):
    return next((flags[line, offset] for offset in range(*span) if (line, offset) in flags), "")


def judge(label, name, old, new, flags):
    """What became of a labelled mention, and why. A given name before a renamed surname stays."""
    start, end, first, last = (int(label[k]) for k in ("start", "end", "edit_start", "edit_end"))
    given = "".join(re.findall(r"\S+\s", old[start:end])) if label["found"] != name else ""
    diff = WordDiff(old, new)
    changes = [change for change in diff.changes if overlap(change.old, (first, last))]
    if not changes:
        reason = reason_flagged(diff.carry(start, end), new, flags)
        return "flagged" if reason else "missed", reason
    (left, _), (new_left, _) = changes[0]
    (_, right), (_, new_right) = changes[-1]
    result = old[:left] + new[new_left:new_right] + old[right:]
    forms = filter(None, label["expected"].split("|"))
    is_right = any(result == old[:first] + given + form + old[last:] for form in forms)
    return "right" if is_right else "wrong", ""


def score(entries, change, show):
    """Rename some names of one set with one glossary, and count the outcomes."""
    language, group = entries[0]["language"], entries[0]["set"]
    chosen = {(language, group, each) for each in CHANGES[change]}
    mentions = [
        (label, entry)
        for label in labels()
        if (label["language"], label["set"], label["change"]) in chosen
        for entry in entries
        if is_of(label, entry)
    ]
    if not mentions:
        return Counter()
    glossary = {
        (source, label["wanted"], label["kind"], label["gender"])
        for label, entry in mentions
        for source in entry["source"].split("|")
    }
    with TemporaryDirectory() as folder:
        exported, flags = rename(Installation(folder), language, sorted(glossary))
    tally = Counter(names=len(entries), mentions=len(mentions), flags=len(flags))
    for label, entry in mentions:
        old, new = (text[int(label["line"]) - 1] for text in (lines(language), exported))
        outcome, reason = judge(label, entry["name"], old, new, flags)
        tally[outcome] += 1
        if show and outcome != "right":
            around = slice(max(0, int(label["start"]) - 40), int(label["end"]) + 30)
            print(f"  {outcome} {label['line']} {entry['source']}: {new[around]} ({reason})")
    pattern, namesakes = (any_form(entries, language, *c) for c in (SPELLINGS, ["namesakes"]))
    for number, (old, new) in enumerate(zip(lines(language), exported, strict=True), 1):
        for was, now in WordDiff(old, new).changes:
            taken = SOLID_WORD.findall(pattern.sub("", old[slice(*was)]))
            stray = (
                not is_within(was, pattern, old)
                or is_within(was, namesakes, old)
                or any(word not in new[slice(*now)] for word in taken)
            )
            tally.update(edits=1, stray=stray)
            if show and stray:
                print(f"  stray {number}: {old[slice(*was)]} → {new[slice(*now)]}")
    return tally


def measure(language, group, change, show):
    entries = [e for e in names() if (e["language"], e["set"]) == (language, group)]
    glossaries = (list(part) for _, part in groupby(entries, lambda entry: entry["glossary"]))
    tally = sum((score(part, change, show) for part in glossaries), Counter())
    if total := tally["mentions"]:
        shares = ", ".join(f"{tally[o]} {o} ({tally[o] / total:.1%})" for o in OUTCOMES)
        print(f"{language} {group}: {tally['names']} names, {total} mentions: {shares}")
        print("  whole text:", ", ".join(f"{tally[k]} {k}" for k in ("edits", "stray", "flags")))


def main():
    every = list(dict.fromkeys(f"{entry['language']}:{entry['set']}" for entry in names()))
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", default=every, metavar="LANGUAGE:SET")
    parser.add_argument("--change", choices=CHANGES, default="near")
    parser.add_argument("--show", action="store_true", help="print what was not rewritten right")
    options = parser.parse_args()
    for chosen in options.sets:
        measure(*chosen.split(":"), options.change, options.show)


if __name__ == "__main__":
    main()
