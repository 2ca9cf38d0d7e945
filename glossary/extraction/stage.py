from collections.abc import Collection

from ahocorasick_rs import AhoCorasick

from glossary import reassigning
from glossary.extraction.inputs import known_terms, read_sheets
from glossary.extraction.storing import conclude, describe, store_mentions
from glossary.mining.script import simplified
from glossary.terms import open_entries, share_pinned_terms
from translation.jobs.leases import Lease
from translation.models import Chunk, Edition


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
    conclude(lease, {*sought, *discovered})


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
    sheets = read_sheets(edition, chapters)
    known, seen_elsewhere = known_terms(edition, chapters)
    findings = lease.compute(
        mine,
        [sheet.passage for sheet in sheets],
        edition.language,
        list(known.values()),
        reassigning.replaced_terms(edition),
    )
    with lease.commit():
        entries = list(known)
        found = findings.terms[len(known) :] if discover else []
        opened = open_entries(edition, [term.source for term in found])
        entries += [opened[term.source] for term in found]
    describe(lease, entries, findings.terms[: len(entries)], seen_elsewhere)
    store_mentions(lease, sheets, findings, entries)
    return {entry.pk: entry.term.key for entry in opened.values()}
