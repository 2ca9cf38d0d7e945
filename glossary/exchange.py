"""Glossary files in and out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.db import transaction

from glossary import decisions
from glossary.mentions import open_pairs
from glossary.models import Decision, Entry, Term, TermPair
from glossary.terms import open_entries
from translation.bulk import batches, update_rows
from translation.errors import InputError
from translation.formats.glossaries import GlossaryEntry
from translation.formats.spreadsheet import write_csv
from translation.models import Edition
from translation.prose import counted

COLUMNS = ["source", "target", "kind", "gender", "status", "mentions", "note"]
COLUMNS += [rule.value for rule in TermPair.Rule]
MAX_NAMED = 10


@dataclass
class Imported:
    decided: int = 0
    unchanged: int = 0
    undecided: int = 0
    conflicts: list[Entry] = field(default_factory=list)

    def __str__(self) -> str:
        summary = (
            f"Glossary: {counted(self.decided, 'new decision')}, {self.unchanged:,} unchanged, "
            f"{self.undecided:,} left to decide."
        )
        if self.conflicts:
            names = ", ".join(map(str, self.conflicts[:MAX_NAMED]))
            summary += (
                f" The file disagrees with {counted(len(self.conflicts), 'decision')} made in "
                f"review, which stay: {names}{'…' if len(self.conflicts) > MAX_NAMED else '.'}"
            )
        return summary


@transaction.atomic
def import_glossary(edition: Edition, rows: Sequence[GlossaryEntry], by: User | None) -> Imported:
    """Add a file's terms and decide those that it translates. A reviewer's choice stays."""
    entries = open_entries(edition, [row.source for row in rows])
    live = Decision.objects.filter(entry__edition=edition, undone=None)
    reviewed = set(live.filter(origin=Decision.Origin.REVIEW).values_list("entry", flat=True))
    result, new = Imported(), []
    by_entry = _one_each(rows, entries)
    for entry, row in by_entry.items():
        target = "" if row.status == "rejected" else row.target
        if row.status == "suggested" or not (target or row.status == "rejected"):
            result.undecided += 1
        elif entry.status != Entry.Status.OPEN and entry.rendering == target:
            result.unchanged += 1
        elif entry.pk in reviewed:
            result.conflicts.append(entry)
        else:
            new.append(
                Decision(entry=entry, rendering=target, author=by, origin=Decision.Origin.FILE)
            )
    result.decided = len(new)
    decisions.record(new)
    for batch in batches(list(by_entry.items()), decisions.ENTRIES_A_QUERY):
        _describe(batch, reviewed)
    # With its rendering known, the miner may find mentions of a term that it missed before.
    update_rows(Entry, ["is_located"], ((False, d.entry_id) for d in new if d.rendering))
    return result


def export_glossary(edition: Edition, *, everything: bool = False) -> bytes:
    """The decided terms as CSV or, with `everything`, the undecided ones too."""
    return write_csv([COLUMNS, *_rows(edition, everything)])


def _one_each(
    rows: Sequence[GlossaryEntry], entries: dict[str, Entry]
) -> dict[Entry, GlossaryEntry]:
    by_entry: dict[Entry, GlossaryEntry] = {}
    for row in rows:
        first = by_entry.setdefault(entries[row.source], row)
        if first.target != row.target:
            raise InputError(
                f"{first.source} and {row.source} are one term in two scripts, but the file "
                f"translates them as “{first.target}” and “{row.target}”."
            )
    return by_entry


def _describe(rows: Sequence[tuple[Entry, GlossaryEntry]], reviewed: set[int]) -> None:
    def pick(entry: Entry, row: GlossaryEntry, name: str) -> str:
        own, given = getattr(entry.term, name), getattr(row, name)
        return str(own or given if entry.pk in reviewed else given or own)

    details = ["kind", "gender", "note"]
    update_rows(
        Term,
        [*details, "is_pinned"],
        (
            (*(pick(entry, row, name) for name in details), row.status != "rejected", entry.term_id)
            for entry, row in rows
        ),
    )
    rules = {
        (entry.pk, rendering): rule.value
        for entry, row in rows
        for rule in TermPair.Rule
        for rendering in getattr(row, rule.value)
        if not (entry.pk in reviewed and rendering == entry.rendering)
    }
    pairs = open_pairs(rules)
    update_rows(TermPair, ["rule"], ((rule, pairs[key]) for key, rule in rules.items()))
    decisions.reconsider({entry for entry, _ in rules})


def _rows(edition: Edition, everything: bool) -> Iterator[list[str | int]]:
    listed = defaultdict(list)
    pairs = TermPair.objects.filter(entry__edition=edition).exclude(rule="").order_by("pk")
    for entry_id, rule, rendering in pairs.values_list("entry", "rule", "rendering"):
        listed[entry_id, rule].append(rendering)
    statuses = [Entry.Status.DECIDED, *([Entry.Status.OPEN] if everything else [])]
    entries = edition.entries.filter(status__in=statuses).select_related("term")
    for entry in entries.order_by("-fixable", "-occurrences", "pk"):
        term = entry.term
        yield [
            term.source,
            entry.rendering or entry.suggestion,
            term.kind,
            term.gender,
            "decided" if entry.rendering else "suggested",
            entry.occurrences,
            term.note,
            *(" | ".join(listed[entry.pk, rule]) for rule in TermPair.Rule),
        ]
