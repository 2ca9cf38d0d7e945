"""Takes back an XLIFF file that was edited in a CAT tool."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.contrib.auth.models import User

from glossary.proofreading import editing
from glossary.proofreading.embedded import catch_up
from translation.bulk import batches
from translation.errors import InputError
from translation.formats.txt import clean
from translation.formats.xliff import Unit, read_xliff
from translation.locks import locked
from translation.models import Chunk, Edition
from translation.prose import counted, list_chapters
from translation.revisions import StaleRevision

UNITS_A_QUERY = 1000
EDITS_A_COMMIT = 25

_KEY = re.compile(r"(\d{1,17})\.(\d{1,9})")  # As `exporting.passage_key` writes it.


@dataclass
class Returned:
    revised: int = 0
    stale: list[int] = field(default_factory=list)
    """The chapter of each passage that was edited in the file, and has also changed here."""
    refused: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        summary = f"XLIFF: revised {counted(self.revised, 'passage')}."
        if self.stale:
            summary += (
                f" Left {counted(len(self.stale), 'passage')} in {list_chapters(self.stale)} "
                "unchanged, because Litproj has a newer wording than the one that was exported."
            )
        if self.refused:
            summary += f" Refused {counted(len(self.refused), 'passage')}; first {self.refused[0]}"
        return summary


def import_xliff(edition: Edition, data: bytes, by: User) -> Returned:
    """Add a revision for each passage that the file changes, unless it has changed here too."""
    units, result = read_xliff(data), Returned()
    catch_up(edition)
    # Every unit is checked before any is stored.
    edits = [edit for some in batches(units, UNITS_A_QUERY) for edit in _edits(edition, some)]
    for batch in batches(edits, EDITS_A_COMMIT):
        with locked(edition):
            for chunk, seen, text in batch:
                try:
                    editing.reword(edition, chunk.pk, seen, text, by)
                    result.revised += 1
                except StaleRevision:
                    result.stale.append(chunk.chapter.number)
                except InputError as error:
                    result.refused.append(f"{chunk}: {error}")
    return result


def _edits(edition: Edition, units: Sequence[Unit]) -> Iterator[tuple[Chunk, int, str]]:
    keys = [_key(unit) for unit in units]
    chunks = edition.chunks.select_related("head", "chapter").defer("chapter__text")
    by_id = chunks.in_bulk([chunk_id for chunk_id, _ in keys])
    for unit, (chunk_id, seen) in zip(units, keys, strict=True):
        chunk = by_id.get(chunk_id)
        if not chunk or _bare(chunk.source) != _bare(unit.source):
            raise InputError(f"The file is not from this edition: unit “{unit.key}” is unknown.")
        if unit.language not in ("", edition.language):
            raise InputError(f"The file is not in {edition.get_language_display()}.")
        if _words(unit.target) in ([], _words(chunk.text)):
            continue
        exported = chunk.revisions.filter(number=seen).values_list("text", flat=True).first()
        if _words(unit.target) != _words(exported or ""):
            yield chunk, seen, unit.target


def _key(unit: Unit) -> tuple[int, int]:
    if not (match := _KEY.fullmatch(unit.key)):
        raise InputError("The file was not exported from Litproj, or its units were renumbered.")
    return int(match[1]), int(match[2])


def _words(text: str) -> list[list[str]]:
    """The words of each paragraph. Tools change the spacing between them."""
    return [words for line in clean(text).splitlines() if (words := line.split())]


def _bare(text: str) -> str:
    return "".join(clean(text).split())
