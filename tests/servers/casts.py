"""Ready-made roles for the public corpora."""

import csv
import json
import re
from collections import defaultdict
from functools import cache
from statistics import fmean

from tests.servers.replay import Replay
from tests.servers.roles import Roles, naming_share

MAJOR_ERROR = 5
WMT23_TRANSLATORS = ("GPT4-5shot", "Lan-BridgeMT", "ONLINE-B")


def wmt23(folder):
    """Each system as a model, and an editor that goes by the human raters' mean MQM penalty."""
    source = (folder / "source.zh").read_text("utf-8")
    drafts = {path.stem: path.read_text("utf-8") for path in sorted(folder.glob("*.en"))}
    outputs = {system: draft.splitlines() for system, draft in drafts.items()}
    ratings = defaultdict(list)
    with (folder / "mqm.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            ratings[int(row["line"]) - 1, row["system"]].append(float(row["penalty"]))

    @cache
    def penalty(piece, text):
        """Part of a line answers for all of the line's errors."""
        found = (
            fmean(ratings[index, system])
            for index, line in enumerate(source.splitlines())
            if piece in line
            for system, lines in outputs.items()
            if text in " ".join(lines[index].split()) and (index, system) in ratings
        )
        return next(found, MAJOR_ERROR)

    return Roles({name: Replay.of_lines(source, draft) for name, draft in drafts.items()}, penalty)


def wmt23_glossary(folder):
    """The renderings that the miner finds in two or more of the ten systems, by Chinese term."""
    from glossary.mining.findings import Passage
    from glossary.mining.miner import mine  # Slow to import, and seldom needed.

    paths = [folder / "source.zh", *sorted(folder.glob("*.en"))]
    rows = zip(*(path.read_text("utf-8").splitlines(True) for path in paths), strict=True)
    found = mine([Passage(1, source, tuple(texts)) for source, *texts in rows], "en", [])
    systems = defaultdict(set)
    for mention in found.mentions:
        if mention.rendering and not mention.doubt:
            systems[found.terms[mention.term].source, mention.rendering].add(mention.draft)
    glossary = defaultdict(list)
    for (term, rendering), users in systems.items():
        if len(users) > 1:
            glossary[term].append(rendering)
    return dict(glossary)


def red_chamber(folder, share=0.5):
    """The models "drifted", "swapped" and "rotated", all made of Joly's translation.

    The last two add a word to each line and reorder its lower-case words. So the three share less
    wording than real systems do, and cannot flatter a saving on what they share.
    """
    source = (folder / "source.txt").read_text("utf-8")
    joly, drifted = (
        Replay.of_book(source, (folder / f"{name}.txt").read_text("utf-8"))
        for name in ("joly", "drifted")
    )
    key = json.loads((folder / "drifted.key.json").read_text("utf-8"))
    glossary = {entry["zh"]: [entry["canonical"], *entry["variants"]] for entry in key}
    translators = {
        "drifted": drifted,
        "swapped": lambda piece: "So, " + re.sub(r"( [a-z]+)( [a-z]+)\b", r"\2\1", joly(piece)),
        "rotated": lambda piece: (
            re.sub(r"( [a-z]+)((?: [a-z]+){2})\b", r"\2\1", joly(piece)) + " So."
        ),
    }
    return Roles(translators, naming_share(share), glossary)
