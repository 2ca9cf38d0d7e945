"""What a person does to a passage.

Each operation is given `seen`, the number of the revision that the person was looking at, and is
refused if there is a newer one.
"""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction

from glossary import counts, followups
from glossary.proofreading import passages
from glossary.proofreading.correction import Outcome
from glossary.proofreading.passages import Passage
from translation.bulk import update_rows
from translation.errors import InputError
from translation.merging import adopt, in_place_of
from translation.models import BookEdit, Candidate, Chunk, Edition, Revision
from translation.prose import counted
from translation.revisions import StaleRevision
from translation.text import patches
from translation.text.checks import Fault, find_fault
from translation.text.spans import WordDiff

Cause = Revision.Cause


@transaction.atomic
def reword(edition: Edition, chunk_id: int, seen: int, text: str, by: User) -> None:
    passage = _open(edition, chunk_id, seen)
    text = _fit(text, passage.chunk, edition.novel.line_aligned)
    if not passage.merged_text.strip():
        # The first translation of a passage has to be mined like any draft's.
        take_candidate(edition, seen, passage.chunk.candidates.create(text=text), by)
    elif text != passage.chunk.text:
        save(edition, [(passage.chunk, reworded(passage, text))], Cause.EDITED, by)


@transaction.atomic
def leave_out(edition: Edition, chunk_id: int, seen: int, by: User) -> None:
    """Keep a passage, such as an author's note, out of the translation."""
    passage = _open(edition, chunk_id, seen)
    breaks = "\n" * (passage.chunk.text or passage.chunk.source).count("\n")
    save(edition, [(passage.chunk, reworded(passage, breaks))], Cause.OMITTED, by)


@transaction.atomic
def restore(edition: Edition, seen: int, revision: Revision, by: User) -> None:
    passage = _open(edition, revision.chunk_id, seen)
    save(edition, [(passage.chunk, restored(passage, revision))], Cause.RESTORED, by)


@transaction.atomic
def take_candidate(edition: Edition, seen: int, candidate: Candidate, by: User) -> None:
    """Make a candidate the merged text, with the decisions applied to it."""
    chunk = _open(edition, candidate.chunk_id, seen).chunk
    text = _fit(candidate.text, chunk, edition.novel.line_aligned)
    adopt([(chunk, candidate, text)], author=by)
    if candidate.draft_id and chunk.due > Chunk.Due.EXTRACT:
        Chunk.objects.filter(pk=chunk.pk).update(due=Chunk.Due.PROOFREAD)
    else:
        followups.extract(edition, by)
    [passage] = passages.load(edition, edition.chunks.filter(pk=chunk.pk))
    passages.store([(passage.chunk, passage.corrected())])
    _recheck(edition, [(chunk, text)], Cause.MERGED)
    counts.recount(edition)


@transaction.atomic
def settle_flag(
    edition: Edition, chunk_id: int, seen: int, start: int, accept: bool, by: User
) -> None:
    """Accept the proposed change to the mention at `start` in the base, or leave it as it is."""
    passage = _open(edition, chunk_id, seen)
    outcome = passage.corrected()
    flag = next((flag for flag in outcome.flags if flag.span[0] == start), None)
    if flag is None:
        raise StaleRevision
    patch = flag.patch(outcome.base, flag.edit if accept else None, settled=True)
    outcome = passage.correct(outcome.base, [*outcome.patches, patch])
    save(edition, [(passage.chunk, outcome)], Cause.PROOFREAD, by)


@transaction.atomic
def dismiss_problem(edition: Edition, chunk_id: int, seen: int, by: User) -> None:
    """Vouch for a passage that failed a check."""
    passage = _open(edition, chunk_id, seen)
    if passage.chunk.head is None:
        raise InputError("This passage has no translation to keep.")
    save(edition, [(passage.chunk, passage.corrected())], Cause.PROOFREAD, by)
    Chunk.objects.filter(pk=chunk_id).update(is_untranslated=False, problem="")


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
    outcomes: Sequence[tuple[Chunk, Outcome]],
    cause: Cause,
    by: User,
    book_edit: BookEdit | None = None,
) -> None:
    passages.store(outcomes, cause, author=by, book_edit=book_edit)
    _recheck(edition, [(chunk, outcome.text) for chunk, outcome in outcomes], cause)
    counts.recount(edition)


def _open(edition: Edition, chunk_id: int, seen: int) -> Passage:
    [passage] = passages.load(edition, edition.chunks.filter(pk=chunk_id))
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


def _recheck(edition: Edition, texts: Sequence[tuple[Chunk, str]], cause: Cause) -> None:
    """Bring the chunks' checks up to date, and keep merges and models off them from now on."""
    rows = []
    for chunk, text in texts:
        fault = find_fault(chunk.source, text, edition.language, by_line=edition.novel.line_aligned)
        if fault is None or (cause == Cause.OMITTED and not text.strip()):
            verdict = False, ""
        elif cause in (Cause.PROOFREAD, Cause.REPLACED, Cause.OMITTED):
            # The person looked at a few words, not at whether the whole is complete.
            verdict = chunk.is_untranslated, chunk.problem and fault.value
        elif fault == Fault.SHORT and cause == Cause.EDITED:
            verdict = False, ""
        else:
            verdict = fault != Fault.SHORT, fault.value
        rows.append((*verdict, True, chunk.pk))
    update_rows(Chunk, ["is_untranslated", "problem", "is_edited"], rows)
