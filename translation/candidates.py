"""Turns uploaded drafts and models' replies into candidates."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from translation.bulk import batches, insert_rows
from translation.jobs.leases import Lease
from translation.models import Candidate, Chunk, Draft, DraftChapter
from translation.text.lines import cut_lines


def add_candidates(draft: Draft, texts: Mapping[int, str]) -> None:
    """Store a draft's texts, by chunk id. Those chunks must then be merged again."""
    rows = ((chunk_id, draft.pk, text) for chunk_id, text in texts.items())
    insert_rows(Candidate, ["chunk", "draft", "text"], rows)
    if not draft.is_reference:
        Chunk.objects.filter(pk__in=list(texts)).update(due=Chunk.Due.MERGE, assessment="")


def contenders(chunk_ids: Collection[int]) -> defaultdict[int, list[Candidate]]:
    """The drafts' candidates for each chunk, with the lead first."""
    found = defaultdict(list)
    candidates = Candidate.objects.filter(chunk__in=chunk_ids, draft__is_reference=False)
    for candidate in candidates.order_by("draft__rank", "draft"):
        found[candidate.chunk_id].append(candidate)
    return found


def cut_drafts(lease: Lease) -> None:
    """Stage: cut the uploaded chapters that are still whole."""
    for draft in lease.edition.drafts.filter(chapters__is_cut=False).distinct():
        chapters = list(draft.chapters.filter(is_cut=False).order_by("chapter__number"))
        chunks = _chunks_under(lease, chapters)
        pieces = _cut(
            lease, [(list(chunks[part.chapter_id].values()), part.text) for part in chapters]
        )
        for batch in batches(list(zip(chapters, pieces, strict=True)), lease.chapters_a_commit):
            texts: dict[int, str] = {}
            for part, cut in batch:
                texts.update(zip(chunks[part.chapter_id], cut, strict=True))
            with lease.commit():
                add_candidates(draft, texts)
                draft.chapters.filter(pk__in=[part.pk for part, _ in batch]).update(is_cut=True)


def _chunks_under(lease: Lease, chapters: Sequence[DraftChapter]) -> dict[int, dict[int, str]]:
    """The source of each chunk by its id, for each chapter id."""
    found: dict[int, dict[int, str]] = {part.chapter_id: {} for part in chapters}
    chunks = lease.edition.chunks.filter(chapter__in=list(found)).order_by("chapter", "position")
    for chapter_id, chunk_id, source in chunks.values_list("chapter", "pk", "source"):
        found[chapter_id][chunk_id] = source
    for part in chapters:
        if part.text and not found[part.chapter_id]:
            # Front matter that only the draft has needs somewhere to go.
            with lease.commit():
                chunk = lease.edition.chunks.create(chapter_id=part.chapter_id, position=0)
            found[part.chapter_id][chunk.pk] = ""
    return found


def _cut(lease: Lease, chapters: list[tuple[list[str], str]]) -> list[list[str]]:
    if lease.edition.novel.line_aligned:
        return [cut_lines(chunks, text) for chunks, text in chapters]
    from translation.text.alignment import cut_draft  # Slow to import, and seldom needed.

    return lease.compute(cut_draft, chapters, lease.edition.language)
