"""What a person does to a passage: reword it, or settle one of its flags."""

from django.contrib.auth.models import User
from django.db import transaction

from glossary import counts
from glossary.proofreading import passages
from glossary.proofreading.correction import Outcome
from glossary.proofreading.passages import Passage
from translation.errors import InputError
from translation.merging import in_place_of
from translation.models import Chunk, Edition, Revision
from translation.revisions import StaleRevision
from translation.text import patches
from translation.text.checks import Fault, find_fault
from translation.text.spans import WordDiff


@transaction.atomic
def reword(edition: Edition, chunk_id: int, seen: int, text: str, by: User) -> None:
    """Replace the text of revision number `seen`. Earlier decisions leave the new words alone."""
    passage = _open(edition, chunk_id, seen)
    chunk = passage.chunk
    text = _fit(text, chunk, edition.novel.line_aligned)
    diff = WordDiff(chunk.text, text)
    carried = patches.carry(passage.patches, diff)
    base = patches.revert(text, carried)
    outcome = passage.correct(base, carried)
    kept = [
        finding.patch(base, None, settled=True)
        for finding in outcome.fixes + outcome.flags
        if diff.touches(*patches.place(*finding.span, carried))
    ]
    _store(edition, chunk, passage.correct(base, carried + kept), by)
    fault = find_fault(chunk.source, text, edition.language, by_line=edition.novel.line_aligned)
    is_untranslated = fault in (Fault.MISSING, Fault.CHINESE)
    problem = fault if fault and is_untranslated else ""
    Chunk.objects.filter(pk=chunk_id).update(is_untranslated=is_untranslated, problem=problem)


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
    _store(edition, passage.chunk, passage.correct(outcome.base, [*outcome.patches, patch]), by)


@transaction.atomic
def dismiss_problem(edition: Edition, chunk_id: int, seen: int, by: User) -> None:
    """Vouch for a passage that failed a check."""
    passage = _open(edition, chunk_id, seen)
    if passage.chunk.head is None:
        raise InputError("This passage has no translation to keep.")
    _store(edition, passage.chunk, passage.corrected(), by)
    Chunk.objects.filter(pk=chunk_id).update(is_untranslated=False, problem="")


def _open(edition: Edition, chunk_id: int, seen: int) -> Passage:
    [passage] = passages.load(edition, edition.chunks.filter(pk=chunk_id))
    head = passage.chunk.head
    if (head.number if head else 0) != seen:
        raise StaleRevision
    return passage


def _fit(text: str, chunk: Chunk, by_line: bool) -> str:
    """Give typed text the separators that join it to its neighbours."""
    body = "\n".join(line.strip() for line in text.strip().splitlines())
    if not by_line:
        return in_place_of(body, chunk.text if chunk.text.strip() else chunk.source) if body else ""
    lines, source_lines = [line for line in body.split("\n") if line], chunk.source.split("\n")
    if len(lines) != (count := sum(bool(line.strip()) for line in source_lines)):
        raise InputError(f"This novel is line-aligned, so the passage needs {count} line(s).")
    remaining = iter(lines)
    return "\n".join(next(remaining) if line.strip() else "" for line in source_lines)


def _store(edition: Edition, chunk: Chunk, outcome: Outcome, by: User) -> None:
    passages.store([(chunk, outcome)], Revision.Cause.EDITED, author=by)
    Chunk.objects.filter(pk=chunk.pk).update(is_edited=True)
    counts.recount(edition)
