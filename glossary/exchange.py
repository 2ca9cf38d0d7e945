"""Glossary files in and out."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from uuid import UUID, uuid4

from django.contrib.auth.models import User

from glossary import decisions
from glossary.comparison import Comparison, Verdict, compare
from glossary.mentions import open_pairs
from glossary.mining.script import pinyin, simplified
from glossary.models import Decision, Entry, Term, TermPair
from glossary.reversal import Change, recording
from glossary.terms import open_entries
from translation.bulk import batches, update_rows
from translation.formats.glossaries import GlossaryEntry
from translation.formats.glossaries.writer import FORMATS, Glossary
from translation.locks import exclusive
from translation.models import Edition
from translation.prose import counted

MAX_NAMED = 10


@dataclass
class Imported:
    decided: int = 0
    replaced: int = 0
    """How many of those took the place of an earlier decision."""
    unchanged: int = 0
    undecided: int = 0
    conflicts: list[Entry] = field(default_factory=list)
    batch: UUID = field(default_factory=uuid4)
    changes: list[Change] = field(default_factory=list)
    """With the batch, all that undoing the import needs."""

    def __str__(self) -> str:
        replaced = f" ({self.replaced:,} in place of an earlier one)" if self.replaced else ""
        summary = (
            f"Glossary: {counted(self.decided, 'new decision')}{replaced}, "
            f"{self.unchanged:,} unchanged, {self.undecided:,} left to decide."
        )
        if self.conflicts:
            names = ", ".join(map(str, self.conflicts[:MAX_NAMED]))
            summary += (
                f" The file disagrees with {counted(len(self.conflicts), 'decision')} made in "
                f"review, which stay: {names}{'…' if len(self.conflicts) > MAX_NAMED else '.'}"
            )
        return summary


@exclusive
def import_glossary(
    edition: Edition,
    rows: Sequence[GlossaryEntry],
    by: User | None,
    *,
    overruling: Collection[int] = (),
) -> Imported:
    """Add a file's terms and decide those that it translates.

    A reviewer's choice stays, except for the rows whose places are in `overruling`.
    """
    compared = [
        item._replace(verdict=Verdict.CHANGED, is_reviewed=False)
        if item.place in overruling and item.verdict == Verdict.CONFLICTING
        else item
        for item in compare(edition, rows)
    ]
    tally = Counter(item.verdict for item in compared)
    result = Imported(
        decided=tally[Verdict.NEW] + tally[Verdict.CHANGED],
        replaced=tally[Verdict.CHANGED],
        unchanged=tally[Verdict.UNCHANGED],
        undecided=tally[Verdict.UNDECIDED],
        conflicts=[c.entry for c in compared if c.entry and c.verdict == Verdict.CONFLICTING],
    )
    with recording(edition, result.changes):
        for batch in batches(compared, decisions.ENTRIES_A_QUERY):
            items = dict(zip(_open(edition, [item.row for item in batch]), batch, strict=True))
            _decide(items, result.batch, by)
            _describe(items)
    return result


def export_glossary(edition: Edition, format: str = "csv", *, everything: bool = False) -> bytes:
    return FORMATS[format].write(glossary_of(edition, everything=everything), edition.language)


def glossary_of(edition: Edition, *, everything: bool = False) -> Glossary:
    """The decided terms or, with `everything`, the undecided ones too."""
    listed = defaultdict(list)
    pairs = TermPair.objects.filter(entry__edition=edition).exclude(rule="").order_by("pk")
    for entry_id, rule, rendering in pairs.values_list("entry", "rule", "rendering"):
        listed[entry_id, rule].append(rendering)
    statuses = Entry.TERMS if everything else [Entry.Status.DECIDED]
    entries = edition.entries.filter(status__in=statuses).select_related("term")
    return {
        GlossaryEntry(
            source=entry.term.source,
            target=entry.rendering or entry.suggestion,
            kind=entry.term.kind,
            gender=entry.term.gender,
            note=entry.term.note,
            status="decided" if entry.rendering else "suggested",
            allowed=tuple(listed[entry.pk, TermPair.Rule.ALLOWED]),
            forbidden=tuple(listed[entry.pk, TermPair.Rule.FORBIDDEN]),
            sense=entry.term.sense,
        ): entry.occurrences
        for entry in entries.order_by("-fixable", "-occurrences", "pk")
    }


def _open(edition: Edition, rows: Sequence[GlossaryEntry]) -> list[Entry]:
    firsts = open_entries(edition, [row.source for row in rows if not row.sense])
    return [_open_sense(edition, row) if row.sense else firsts[row.source] for row in rows]


def _open_sense(edition: Edition, row: GlossaryEntry) -> Entry:
    term, _ = edition.novel.terms.get_or_create(
        key=simplified(row.source),
        sense=row.sense,
        defaults={"source": row.source, "pinyin": pinyin(row.source)},
    )
    # The miner gives every mention to the first sense; only a person moves any to another.
    return edition.entries.get_or_create(term=term, defaults={"is_located": True})[0]


def _decide(items: dict[Entry, Comparison], batch: UUID, by: User | None) -> None:
    origin = Decision.Origin.FILE
    new = [
        Decision(entry=entry, rendering=item.rendering, author=by, origin=origin, batch=batch)
        for entry, item in items.items()
        if item.verdict in (Verdict.NEW, Verdict.CHANGED)
    ]
    banned = TermPair.objects.filter(entry__in=items, rule=TermPair.Rule.FORBIDDEN)
    chosen = {(decision.entry_id, decision.rendering) for decision in new}
    lifted = (("", pair.pk) for pair in banned if (pair.entry_id, pair.rendering) in chosen)
    update_rows(TermPair, ["rule"], list(lifted))
    decisions.record(new)
    # With its rendering known, the miner may find mentions of a term that it missed before.
    sought = (d.entry_id for d in new if d.rendering and not d.entry.term.sense)
    update_rows(Entry, ["is_located"], ((False, pk) for pk in sought))


def _describe(items: dict[Entry, Comparison]) -> None:
    def pick(entry: Entry, item: Comparison, name: str) -> str:
        own, given = getattr(entry.term, name), getattr(item.row, name)
        return str(own or given if item.is_reviewed else given or own)

    details = ["kind", "gender", "note"]
    update_rows(
        Term,
        [*details, "is_pinned"],
        (
            (
                *(pick(entry, item, name) for name in details),
                entry.term.is_pinned or item.row.status != "rejected",
                entry.term_id,
            )
            for entry, item in items.items()
        ),
    )
    suggested = [
        (item.row.target, "From a glossary file.", entry.pk)
        for entry, item in items.items()
        if item.verdict == Verdict.UNDECIDED and item.row.target and not entry.suggestion
    ]
    update_rows(Entry, ["mined_suggestion", "mined_reason"], suggested)
    rules = {
        (entry.pk, rendering): rule.value
        for entry, item in items.items()
        for rule in TermPair.Rule
        for rendering in getattr(item.row, rule.value)
        if not (item.is_reviewed and rendering == entry.rendering)
    }
    pairs = open_pairs(rules)
    update_rows(TermPair, ["rule"], ((rule, pairs[key]) for key, rule in rules.items()))
    decisions.reconsider({entry for entry, _ in rules} | {pk for *_, pk in suggested})
