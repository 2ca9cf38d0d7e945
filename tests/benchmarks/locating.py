"""Counts how NTREX's old names are found, given a glossary with only the Chinese and a new name.

    python -m tests.benchmarks.locating [--show] [--group SIZE] [--new] [LANGUAGE]...

This is the miner's share of `renaming`, over all its names at once or in groups, and at every
occurrence. The set "new" is measured on its own.
"""

import argparse
import random
from collections import Counter
from itertools import accumulate

from glossary.mining.findings import KnownTerm, Passage
from glossary.mining.miner import mine
from tests.benchmarks.inflection import labels, lines
from tests.benchmarks.renaming import SPELLINGS, any_form, is_of, names
from translation.text.spans import overlap


def passages_of(language):
    """The text as it is imported: one chapter, with five lines to a passage."""
    source, draft = (
        ["\n".join(text[at : at + 5]) + "\n" for at in range(0, len(text), 5)]
        for text in (lines("zh"), lines(language))
    )
    return [Passage(0, chinese, (text,)) for chinese, text in zip(source, draft, strict=True)]


def glossary_of(entries, language):
    """A known term for each Chinese spelling, and the index of the entry behind each."""
    rows = [row for row in labels() if row["language"] == language and row["change"] != "far"]
    terms = {}
    for index, entry in enumerate(entries):
        row = next(row for row in rows if is_of(row, entry))
        # Sets reuse their new names, and two terms with one name would be taken for one person.
        wanted = row["wanted"] + "-" + ("Ко" if language == "ru" else "Ko") + str(index)
        for source in entry["source"].split("|"):
            terms[KnownTerm(source, (wanted,), row["kind"])] = index
    return terms


def outcomes(passages, language, entries):
    """What became of each occurrence of a name, and of each other span given to its term."""
    terms = glossary_of(entries, language)
    owners = list(terms.values())
    text = "".join(passage.texts[0] for passage in passages)
    starts = [0, *accumulate(len(passage.texts[0]) for passage in passages)]
    found = [{} for _ in entries]
    for m in mine(passages, language, list(terms)).mentions:
        if m.term < len(owners) and m.start is not None:
            span = starts[m.passage] + m.start, starts[m.passage] + m.end
            found[owners[m.term]][span] = m.doubt
    for entry, doubts in zip(entries, found, strict=True):
        name, spellings, namesakes = (
            [match.span() for match in any_form([entry], language, *columns).finditer(text)]
            for columns in (["name"], SPELLINGS, ["namesakes"])
        )
        name, spellings = (
            [span for span in spans if not any(overlap(span, other) for other in namesakes)]
            for spans in (name, spellings)
        )
        judged = {}
        for span in name:
            near = next((other for other in doubts if overlap(span, other)), None)
            cut = "sure" if near in {span, *spellings} else "miscut"
            judged[near or span] = "missed" if near is None else doubts[near] or cut
        for span, doubt in doubts.items():
            if span not in judged and not any(overlap(span, other) for other in spellings):
                judged[span] = "needless question" if doubt else "wrongly claimed"
        for (start, end), outcome in judged.items():
            shown = f"{text[max(0, start - 30) : start]}[{text[start:end]}]{text[end : end + 25]}"
            yield outcome, f"{entry['source']}: {shown!r}"


def groups_of(entries, most):
    """The fewest groups of like size that are no larger than `most`."""
    count = -(-len(entries) // most)
    return [entries[first::count] for first in range(count)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("languages", nargs="*", default=["ru", "de"], metavar="LANGUAGE")
    parser.add_argument("--group", type=int, default=1000, help="names in one glossary")
    parser.add_argument("--new", action="store_true", help="only the set of new names")
    parser.add_argument("--show", action="store_true", help="print what was not surely found")
    options = parser.parse_args()
    for language in options.languages:
        passages = passages_of(language)
        entries = [
            entry
            for entry in names()
            if entry["language"] == language and (entry["set"] == "new") == options.new
        ]
        random.Random(0).shuffle(entries)
        groups = groups_of(entries, options.group)
        results = sorted(row for group in groups for row in outcomes(passages, language, group))
        if options.show:
            print(*(f"  {kind[:20]} {note}" for kind, note in results if kind != "sure"), sep="\n")
        print(f"{language}: {len(entries)} names")
        for outcome, count in Counter(outcome for outcome, _ in results).most_common():
            print(f"{count:6} {outcome}")


if __name__ == "__main__":
    main()
