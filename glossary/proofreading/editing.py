"""What a person does to a passage.

Each operation is given `seen`, the number of the revision that the person was looking at, and is
refused if there is a newer one.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.auth.models import User

from glossary import followups
from glossary.proofreading import passages
from glossary.proofreading.correction import Outcome
from glossary.proofreading.passages import Passage
from translation import verdicts
from translation.errors import InputError
from translation.locks import exclusive
from translation.merging import adopt, in_place_of
from translation.models import BookEdit, Candidate, Chunk, Edition, Revision
from translation.prose import counted
from translation.revisions import StaleRevision
from translation.text import patches
from translation.text.spans import WordDiff
from translation.verdicts import CLEAR, Verdict

Cause = Revision.Cause


class Change(NamedTuple):
    chunk: Chunk
    outcome: Outcome
    verdict: Verdict


@exclusive
def reword(edition: Edition, chunk_id: int, seen: int, text: str, by: User) -> None:
    passage = _open(edition, chunk_id, seen, typed=text)
    chunk = passage.chunk
    text = _fit(text, chunk, edition.novel.line_aligned)
    if not passage.merged_text.strip():
        # The first translation of a passage has to be mined like any draft's.
        take_candidate(edition, seen, chunk.candidates.create(text=text), by)
    elif text != chunk.text:
        verdict = verdicts.of_whole_text(edition, chunk, text)
        save(edition, [Change(chunk, reworded(passage, text), verdict)], Cause.EDITED, by)


@exclusive
def leave_out(edition: Edition, chunk_id: int, seen: int, by: User) -> None:
    """Keep a passage, such as an author's note, out of the translation."""
    passage = _open(edition, chunk_id, seen)
    breaks = "\n" * (passage.chunk.text or passage.chunk.source).count("\n")
    save(edition, [Change(passage.chunk, reworded(passage, breaks), CLEAR)], Cause.OMITTED, by)


@exclusive
def restore(edition: Edition, seen: int, revision: Revision, by: User) -> None:
    """Go back to an earlier wording, with the candidate behind it and the verdict on it."""
    chunk = _open(edition, revision.chunk_id, seen).chunk
    successor = chunk.revisions.filter(number=revision.number + 1).first()
    verdict = verdicts.before(successor) if successor else verdicts.current(chunk)
    if revision.merged and revision.merged_id != chunk.merged_id:
        Chunk.objects.filter(pk=chunk.pk).update(merged=revision.merged)
        _follow_merge(edition, chunk, revision.merged, by)
    passage = _open(edition, chunk.pk, seen, typed=revision.text)
    save(edition, [Change(passage.chunk, restored(passage, revision), verdict)], Cause.RESTORED, by)


@exclusive
def take_candidate(edition: Edition, seen: int, candidate: Candidate, by: User) -> None:
    """Make a candidate the merged text, with the decisions applied to it."""
    chunk = _open(edition, candidate.chunk_id, seen).chunk
    text = _fit(candidate.text, chunk, edition.novel.line_aligned)
    adopt([(chunk, candidate, text)], author=by)
    _follow_merge(edition, chunk, candidate, by)
    [passage] = passages.load(edition, edition.chunks.filter(pk=chunk.pk))
    passages.store([(passage.chunk, passage.corrected())])
    verdicts.record([(chunk, verdicts.of_whole_text(edition, chunk, text))])
    Chunk.objects.filter(pk=chunk.pk).update(is_edited=True)
    followups.proofread(edition, by)
    if edition.book_edits.exists():
        followups.edit_book(edition, by)


@exclusive
def settle_flag(
    edition: Edition, chunk_id: int, seen: int, start: int, accept: bool, by: User
) -> None:
    """Accept the proposed change to the mention at `start` in the base, or leave it as it is."""
    passage = _open(edition, chunk_id, seen)
    chunk, outcome = passage.chunk, passage.corrected()
    flag = next((flag for flag in outcome.flags if flag.span[0] == start), None)
    if flag is None:
        raise StaleRevision
    patch = flag.patch(outcome.base, flag.edit if accept else None, settled=True)
    outcome = passage.correct(outcome.base, [*outcome.patches, patch])
    save(edition, [Change(chunk, outcome, verdicts.current(chunk))], Cause.PROOFREAD, by)


@exclusive
def dismiss_problem(edition: Edition, chunk_id: int, seen: int, by: User) -> None:
    """Vouch for a passage that failed a check."""
    passage = _open(edition, chunk_id, seen)
    if passage.chunk.head is None:
        raise InputError("This passage has no translation to keep.")
    save(edition, [Change(passage.chunk, passage.corrected(), CLEAR)], Cause.PROOFREAD, by)


def reworded(passage: Passage, text: str) -> Outcome:
    """A passage with a person's text. The decisions made so far leave the new words alone."""
    diff = WordDiff(passage.chunk.text, text)
    carried = patches.carry(passage.patches, diff)
    base = patches.revert(text, carried)
    outcome = passage.correct(base, carried)
    kept = [
        finding.patch(base, None, settled=True)
        for finding in outcome.fixes + outcome.flags
        if diff.touches(*patches.place(*finding.span, carried))
    ]
    return passage.correct(base, carried + kept) if kept else outcome


def restored(passage: Passage, revision: Revision) -> Outcome:
    """A passage with an earlier wording, under today's decisions."""
    return passage.correct(patches.revert(revision.text, revision.patches), revision.patches)


def save(
    edition: Edition,
    changes: Sequence[Change],
    cause: Cause,
    by: User,
    book_edit: BookEdit | None = None,
) -> None:
    passages.store([(c.chunk, c.outcome) for c in changes], cause, author=by, book_edit=book_edit)
    verdicts.record((change.chunk, change.verdict) for change in changes)
    if book_edit is None:
        Chunk.objects.filter(pk__in=[c.chunk.pk for c in changes]).update(is_edited=True)
        followups.proofread(edition, by)


def _follow_merge(edition: Edition, chunk: Chunk, candidate: Candidate, by: User) -> None:
    """Bring the terms into step with a chunk's new merged candidate. Drafts are mined already."""
    is_mined = candidate.draft_id and chunk.due > Chunk.Due.EXTRACT
    due = Chunk.Due.PROOFREAD if is_mined else Chunk.Due.EXTRACT
    Chunk.objects.filter(pk=chunk.pk).update(due=due)
    edition.entries.filter(mentions__chunk=chunk).update(needs_recount=True)
    if not is_mined:
        followups.extract(edition, by)


def _open(edition: Edition, chunk_id: int, seen: int, typed: str = "") -> Passage:
    [passage] = passages.load(edition, edition.chunks.filter(pk=chunk_id), typed)
    head = passage.chunk.head
    if (head.number if head else 0) != seen:
        raise StaleRevision
    return passage


def _fit(text: str, chunk: Chunk, by_line: bool) -> str:
    """Give typed text the separators that join it to its neighbours."""
    body = "\n".join(line.strip() for line in text.strip().splitlines())
    if not body:
        raise InputError("The text is empty. To drop the passage, choose “Leave out”.")
    if not by_line:
        return in_place_of(body, chunk.text if chunk.text.strip() else chunk.source)
    lines, source_lines = [line for line in body.split("\n") if line], chunk.source.split("\n")
    if len(lines) != (count := sum(bool(line.strip()) for line in source_lines)):
        raise InputError(f"This novel is line-aligned, so the text needs {counted(count, 'line')}.")
    remaining = iter(lines)
    return "\n".join(next(remaining) if line.strip() else "" for line in source_lines)
