"""What a glossary file would change in an edition. Nothing here writes."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from glossary.mining.script import simplified
from glossary.models import Decision, Entry, TermPair
from translation.errors import InputError
from translation.formats.glossaries import GlossaryEntry
from translation.models import Edition


class Verdict(StrEnum):
    CONFLICTING = "conflicting"  # With what a person chose in review, or forbade.
    CHANGED = "changed"  # From an earlier file, or from suggestions accepted in bulk.
    NEW = "new"
    UNDECIDED = "undecided"
    UNCHANGED = "unchanged"


class Comparison(NamedTuple):
    place: int
    """Among the file's entries."""
    row: GlossaryEntry
    entry: Entry | None
    verdict: Verdict
    is_reviewed: bool

    @property
    def rendering(self) -> str:
        """What the file decides. Empty: not a term."""
        return "" if self.row.status == "rejected" else self.row.target


def compare(edition: Edition | None, rows: Sequence[GlossaryEntry]) -> list[Comparison]:
    """A comparison for each term, in the file's order. With no edition yet, all is new."""
    entries = edition.entries.select_related("term") if edition else Entry.objects.none()
    stored = {(entry.term.key, entry.term.sense): entry for entry in entries}
    live = Decision.objects.filter(entry__in=entries, undone=None)
    reviewed = set(live.filter(origin=Decision.Origin.REVIEW).values_list("entry", flat=True))
    banned = TermPair.objects.filter(entry__in=entries, rule=TermPair.Rule.FORBIDDEN)
    forbidden = set(banned.values_list("entry", "rendering"))
    found: dict[tuple[str, int], Comparison] = {}
    for place, row in enumerate(rows):
        key = simplified(row.source), row.sense
        if key not in found:
            entry = stored.get(key)
            is_reviewed = entry is not None and entry.pk in reviewed
            is_forbidden = entry is not None and (entry.pk, row.target) in forbidden
            verdict = _judge(row, entry, is_reviewed or is_forbidden)
            found[key] = Comparison(place, row, entry, verdict, is_reviewed)
        elif (first := found[key].row).target != row.target:
            raise InputError(
                f"{first.source} and {row.source} are one term in two scripts, but the file "
                f"translates them as “{first.target}” and “{row.target}”."
            )
    return list(found.values())


def _judge(row: GlossaryEntry, entry: Entry | None, is_guarded: bool) -> Verdict:
    is_rejected = row.status == "rejected"
    if row.status == "suggested" or not (row.target or is_rejected):
        return Verdict.UNDECIDED
    if entry is None:
        return Verdict.NEW
    is_open = entry.status == Entry.Status.OPEN
    if not is_open and entry.rendering == ("" if is_rejected else row.target):
        return Verdict.UNCHANGED
    if is_guarded or entry.status == Entry.Status.RETIRED:
        return Verdict.CONFLICTING
    return Verdict.NEW if is_open else Verdict.CHANGED
