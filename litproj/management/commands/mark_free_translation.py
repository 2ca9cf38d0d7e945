from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

from tqdm import tqdm

from glossary import free_marks
from litproj.management.base import LitprojCommand, add_edition_arguments, find_edition
from translation.errors import InputError
from translation.lab.runtime import require_lab
from translation.models import Chunk
from translation.prose import counted

THRESHOLD = 0.4
_CHUNKS_A_WRITE = 100


class Command(LitprojCommand):
    help = "Mark an edition's freely translated passages in the reader."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_edition_arguments(parser)
        action = parser.add_mutually_exclusive_group(required=True)
        action.add_argument("--detector", type=Path, metavar="FOLDER", help="from train_detector")
        action.add_argument("--clear", action="store_true", help="remove the marks")
        add = parser.add_argument
        add("--first-chapter", dest="first", metavar="N", type=int)
        add("--last-chapter", dest="last", metavar="N", type=int)
        add(
            "--threshold",
            metavar="SHARE",
            type=float,
            default=THRESHOLD,
            help=f"how much of a passage must be free, from 0 to 1; default: {THRESHOLD}",
        )

    def handle(self, slug: str, to: str | None, threshold: float, **options: Any) -> None:
        if not 0 <= threshold <= 1:
            raise InputError("--threshold must lie between 0 and 1.")
        edition = find_edition(slug, to)
        chunks = edition.chunks.all()
        if options["first"] is not None:
            chunks = chunks.filter(chapter__number__gte=options["first"])
        if options["last"] is not None:
            chunks = chunks.filter(chapter__number__lte=options["last"])
        if options["clear"]:
            self.stdout.write(f"Removed {counted(free_marks.clear(chunks), 'mark')}.")
        elif passages := free_marks.markable(chunks):
            self._mark(passages, _score(options["detector"], passages, edition.language), threshold)
        else:
            raise InputError("These chapters have no translated passage.")

    def _mark(self, chunks: Sequence[Chunk], shares: Iterable[float], threshold: float) -> None:
        bar = tqdm(shares, total=len(chunks), unit="passage", disable=None, leave=False)
        scored, seen, marked = zip(chunks, bar, strict=True), [], 0
        while batch := list(islice(scored, _CHUNKS_A_WRITE)):
            marked += free_marks.store(batch, threshold)
            seen += [share for _, share in batch]
        self.stdout.write(
            f"Marked {marked:,} of {counted(len(chunks), 'passage')}. Their free shares run from "
            f"{min(seen):.2f} to {max(seen):.2f}, with a median of {median(seen):.2f}."
        )


def _score(folder: Path, chunks: Sequence[Chunk], language: str) -> Iterable[float]:
    require_lab()
    from translation.lab.literalness.detector import Detector
    from translation.lab.literalness.scoring import free_shares

    detector = Detector.load(folder)
    if detector.design.task != "free":
        raise InputError(f"{folder} has had only the first stage. Give it to train_detector.")
    return free_shares(detector, [(chunk.source, chunk.text) for chunk in chunks], language)
