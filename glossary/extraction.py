"""Runs the embedded miner over the chapters that need it, and stores what it finds."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ahocorasick_rs import AhoCorasick
from django.db.models import Exists, OuterRef, Q

from glossary import mentions, reassigning, suggestions
from glossary.mentions import Place
from glossary.mining.findings import Findings, FoundMention, FoundTerm, KnownTerm, Passage
from glossary.mining.script import simplified
from glossary.models import MAX_LENGTH, Decision, Entry, Mention, Term, TermPair
from glossary.proofreading.sightings import Sighting
from glossary.terms import open_entries, share_pinned_terms
from translation.bulk import batches, update_rows
from translation.jobs.leases import Lease
from translation.models import Candidate, Chunk, Edition
from translation.text.spans import overlap

CHUNKS_A_COMMIT = 1000


@dataclass(frozen=True)
class _Sheet:
    """A chunk as the miner sees it, with the candidate behind each of its texts."""

    chunk: int
    passage: Passage
    candidates: Sequence[int | None]


def extract(lease: Lease) -> None:
    """Stage: mine the chapters that have new text, or a term not yet looked for."""
    edition = lease.edition
    with lease.commit():
        share_pinned_terms(edition)
    due = edition.chunks.filter(due=Chunk.Due.EXTRACT).values_list("chapter", flat=True).distinct()
    unlocated = edition.entries.filter(is_located=False)
    sought = dict(unlocated.values_list("pk", "term__key"))
    chapters = {*due, *_chapters_with(edition, sought.values(), set(due))}
    discovered = _mine(lease, chapters, discover=True)
    # A term that new chapters brought to light may have occurred, too rarely, in older ones.
    _mine(lease, _chapters_with(edition, discovered.values(), chapters), discover=False)
    with lease.commit():
        for batch in batches([*sought, *discovered], CHUNKS_A_COMMIT):
            unlocated.filter(pk__in=batch).update(is_located=True)
        if chapters:
            _forget_unseen(edition)
            suggestions.refresh(edition.entries.all())


def _chapters_with(edition: Edition, keys: Collection[str], skip: set[int]) -> set[int]:
    if not keys:
        return set()
    search = AhoCorasick(list(keys))
    chapters = edition.novel.chapters.exclude(pk__in=skip).values_list("pk", "text")
    return {pk for pk, text in chapters if search.find_matches_as_indexes(simplified(text))}


def _mine(lease: Lease, chapters: set[int], *, discover: bool) -> dict[int, str]:
    """Replace the mentions in some chapters. Returns the keys of new terms, by entry id."""
    if not chapters:
        return {}
    from glossary.mining.miner import mine  # Slow to import, and seldom needed.

    edition = lease.edition
    sheets = _read_sheets(edition, chapters)
    known, seen_elsewhere = _known_terms(edition, chapters)
    findings = lease.compute(
        mine, [sheet.passage for sheet in sheets], edition.language, list(known.values())
    )
    with lease.commit():
        entries = list(known)
        found = findings.terms[len(known) :] if discover else []
        opened = open_entries(edition, [term.source for term in found])
        entries += [opened[term.source] for term in found]
        _describe(entries, findings.terms[: len(entries)], seen_elsewhere)
    _store_mentions(lease, sheets, findings, entries)
    return {entry.pk: entry.term.key for entry in opened.values()}


def _read_sheets(edition: Edition, chapters: set[int]) -> list[_Sheet]:
    chunks = edition.chunks.filter(chapter__in=chapters)
    candidates = Candidate.objects.filter(chunk__in=chunks).exclude(draft__is_reference=True)
    texts: dict[int | None, str] = {None: ""}
    by_draft: defaultdict[int, dict[int, int]] = defaultdict(dict)
    merged = set(chunks.values_list("merged", flat=True))
    rows = candidates.order_by("draft__rank").values_list("pk", "chunk", "draft", "text")
    for pk, chunk, draft, text in rows:
        texts[pk] = text
        if draft and pk not in merged:
            by_draft[draft][chunk] = pk

    sheets = []
    for chunk, chapter, source, first in chunks.order_by("chapter__number", "position").values_list(
        "pk", "chapter__number", "source", "merged"
    ):
        ids = [first, *(column.get(chunk) for column in by_draft.values())] if any(merged) else []
        sheets.append(_Sheet(chunk, Passage(chapter, source, tuple(texts[pk] for pk in ids)), ids))
    return sheets


def _known_terms(edition: Edition, chapters: set[int]) -> tuple[dict[Entry, KnownTerm], set[int]]:
    """What the miner is told: people's choices, a model's finds, and its own elsewhere."""
    others = edition.chunks.exclude(chapter__in=chapters)
    elsewhere = Mention.objects.filter(
        Q(chunk__in=others) | Q(by_model=True, entry__edition=edition), revision=None
    )
    seen = set(elsewhere.values_list("entry", flat=True).distinct())
    renderings = defaultdict(list)
    decisions = Decision.objects.filter(entry__edition=edition, undone=None).exclude(rendering="")
    pairs = TermPair.objects.filter(entry__edition=edition).filter(
        ~Q(rule="") | Q(pk__in=elsewhere.filter(doubt="").values("pair"))
    )
    for entry_id, rendering in [
        *decisions.order_by("-pk").values_list("entry", "rendering"),
        *pairs.order_by("pk").values_list("entry", "rendering"),
    ]:
        renderings[entry_id].append(rendering)
    known = {
        entry: KnownTerm(
            entry.term.source, tuple(dict.fromkeys(renderings[entry.pk])), entry.term.kind
        )
        for entry in edition.entries.select_related("term").order_by("pk")
        if entry.term.is_pinned or entry.pk in seen
    }
    return known, seen


def _describe(entries: Sequence[Entry], found: Sequence[FoundTerm], settled: set[int]) -> None:
    """Fill in what the miner learned, without overruling people or the rest of the book."""
    described = list(zip(entries, found, strict=True))
    update_rows(
        Entry,
        ["mined_suggestion", "mined_reason"],
        (
            (term.suggestion[:MAX_LENGTH], term.reason, entry.pk)
            for entry, term in described
            if entry.pk not in settled or not entry.mined_suggestion
        ),
    )
    full_names = {n: entry.term_id for n, entry in enumerate(entries)}
    update_rows(
        Term,
        ["kind", "gender", "full_name"],
        (
            (
                entry.term.kind or str(term.kind),
                entry.term.gender or term.gender,
                entry.term.full_name_id
                or (None if term.full_name is None else full_names.get(term.full_name)),
                entry.term_id,
            )
            for entry, term in described
        ),
    )


def _store_mentions(
    lease: Lease, sheets: Sequence[_Sheet], findings: Findings, entries: Sequence[Entry]
) -> None:
    placed = defaultdict(list)
    for found in findings.mentions:
        if found.term < len(entries):
            sheet = sheets[found.passage]
            place = Place(sheet.chunk, sheet.candidates[found.draft] if found.draft >= 0 else None)
            placed[sheet.chunk].append((place, _sighting(found, entries[found.term].pk)))

    for batch in batches([sheet.chunk for sheet in sheets], CHUNKS_A_COMMIT):
        with lease.commit():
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


def _forget_unseen(edition: Edition) -> None:
    """Drop earlier finds that no mention supports any more, unless a person has touched them."""
    supported = Mention.objects.filter(entry=OuterRef("pk"), revision=None)
    edition.entries.filter(~Exists(supported), term__is_pinned=False, decisions=None).delete()
    edition.novel.terms.filter(entries=None, is_pinned=False).delete()
