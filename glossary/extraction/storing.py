"""Keeps what the miner found."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from django.db.models import Exists, OuterRef

from glossary import mentions, reassigning, suggestions
from glossary.extraction.inputs import Sheet
from glossary.mentions import Place
from glossary.mining.findings import Findings, FoundMention, FoundTerm
from glossary.models import Entry, Mention, Term
from glossary.names import MAX_LENGTH
from glossary.proofreading.sightings import Sighting
from translation.bulk import batches, update_rows
from translation.jobs.leases import Lease
from translation.models import Chunk
from translation.text.spans import overlap

ENTRIES_A_COMMIT = 100
_DETAILS = ["kind", "gender", "full_name"]


def describe(
    lease: Lease, entries: Sequence[Entry], found: Sequence[FoundTerm], settled: set[int]
) -> None:
    """Fill in what the miner learned, without overruling people or the rest of the book."""
    full_names: dict[int | None, int] = {n: entry.term_id for n, entry in enumerate(entries)}
    for batch in batches(list(zip(entries, found, strict=True)), ENTRIES_A_COMMIT):
        suggested = [
            (term.suggestion[:MAX_LENGTH], term.reason, entry.pk)
            for entry, term in batch
            if entry.pk not in settled or not entry.mined_suggestion
        ]
        guesses = {
            e.term_id: (str(t.kind), t.gender, full_names.get(t.full_name)) for e, t in batch
        }
        with lease.commit():
            update_rows(Entry, ["mined_suggestion", "mined_reason"], suggested)
            details = []
            for pk, *own in Term.objects.filter(pk__in=guesses).values_list("pk", *_DETAILS):
                filled = [value or guess for value, guess in zip(own, guesses[pk], strict=True)]
                details += [(*filled, pk)] if filled != own else []
            update_rows(Term, _DETAILS, details)


def store_mentions(
    lease: Lease, sheets: Sequence[Sheet], findings: Findings, entries: Sequence[Entry]
) -> None:
    placed = defaultdict(list)
    for found in findings.mentions:
        # Anything longer is no name, and too long for PostgreSQL to index.
        if found.term < len(entries) and len(found.rendering) <= MAX_LENGTH:
            sheet = sheets[found.passage]
            place = Place(sheet.chunk, sheet.candidates[found.draft] if found.draft >= 0 else None)
            placed[sheet.chunk].append((place, _sighting(found, entries[found.term].pk)))

    mined = {sheet.chunk: next(iter(sheet.candidates), None) for sheet in sheets}
    left = iter(mined)
    while some := list(islice(left, lease.chunks_a_commit)):
        with lease.commit():
            # A person may have taken another candidate while the miner was at work.
            now = Chunk.objects.filter(pk__in=some).values_list("pk", "merged")
            batch = [pk for pk, merged in now if merged == mined[pk]]
            old = Mention.objects.filter(chunk__in=batch, revision=None)
            touched = Entry.objects.filter(pk__in=old.values("entry"))
            touched.update(needs_recount=True)
            old.filter(by_model=False).delete()
            mentions.store(_beside(list(old), [item for pk in batch for item in placed[pk]]))
            reassigning.replay(lease.edition, old)
            touched.update(needs_recount=True)
            chunks = Chunk.objects.filter(pk__in=batch, due__gt=Chunk.Due.MERGE)
            chunks.update(due=Chunk.Due.PROOFREAD)


def _sighting(found: FoundMention, entry: int) -> Sighting:
    source = span = None
    if found.source_start is not None and found.source_end is not None:
        source = (found.source_start, found.source_end)
    if found.start is not None and found.end is not None:
        span = (found.start, found.end)
    return Sighting(entry, source, span, found.rendering, found.doubt)


def _beside(
    extracted: Sequence[Mention], placed: Sequence[tuple[Place, Sighting]]
) -> list[tuple[Place, Sighting]]:
    """Leave out what would collide with the mentions that a model was paid to find."""
    taken = defaultdict(list)
    for mention in extracted:
        taken[mention.candidate_id].append(mention)
    return [
        (place, s)
        for place, s in placed
        if not any(
            (s.span and overlap(s.span, (other.start or 0, other.end or 0)))
            or (s.source and (s.entry, s.source[0]) == (other.entry_id, other.source_start))
            for other in taken.get(place.candidate, ())
        )
    ]


def conclude(lease: Lease, located: set[int]) -> None:
    """Bring the entries that mining touched up to date, and drop those that it no longer finds."""
    edition = lease.edition
    touched = edition.entries.filter(needs_recount=True).values_list("pk", flat=True)
    supported = Exists(Mention.objects.filter(entry=OuterRef("pk"), revision=None))
    for batch in batches(sorted({*located, *touched}), ENTRIES_A_COMMIT):
        entries = Entry.objects.filter(pk__in=batch)
        with lease.commit():
            entries.filter(pk__in=located.intersection(batch)).update(is_located=True)
            unseen = entries.filter(
                ~supported, term__is_pinned=False, decisions=None, comments=None
            )
            terms = list(unseen.values_list("term", flat=True))
            unseen.delete()
            Term.objects.filter(pk__in=terms, entries=None).delete()
            suggestions.refresh(suggestions.with_relatives(entries))
