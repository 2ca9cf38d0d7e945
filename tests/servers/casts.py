"""Ready-made roles for the public corpora."""

import csv
import json
from collections import defaultdict
from functools import cache
from statistics import fmean

from tests.servers.replay import Replay
from tests.servers.roles import Roles, naming_share

MAJOR_ERROR = 5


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


def red_chamber(folder, share=0.5):
    """The models "joly", "drifted" and "respelled": one translation with three sets of names.

    They differ far less than real models do, so they flatter any saving on identical candidates.
    """
    source = (folder / "source.txt").read_text("utf-8")
    joly, drifted = (
        Replay.of_book(source, (folder / f"{name}.txt").read_text("utf-8"))
        for name in ("joly", "drifted")
    )
    key = json.loads((folder / "drifted.key.json").read_text("utf-8"))
    glossary = {entry["zh"]: [entry["canonical"], *entry["variants"]] for entry in key}
    translators = {
        "joly": joly,
        "drifted": drifted,
        "respelled": lambda piece: joly(piece).replace("ü", "u"),
    }
    return Roles(translators, naming_share(share), glossary)
