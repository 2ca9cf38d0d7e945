"""Whether a chunk's text blocks export, or needs a look, once a person has changed it."""

from collections.abc import Iterable
from typing import NamedTuple

from translation.bulk import update_rows
from translation.models import Chunk, Edition, Revision
from translation.text.checks import Fault, find_fault


class Verdict(NamedTuple):
    is_untranslated: bool = False
    problem: str = ""


CLEAR = Verdict()


def current(chunk: Chunk) -> Verdict:
    return Verdict(chunk.is_untranslated, chunk.problem)


def before(revision: Revision) -> Verdict:
    return Verdict(revision.was_untranslated, revision.prior_problem)


def of_whole_text(edition: Edition, chunk: Chunk, text: str) -> Verdict:
    """For text that a person wrote or chose. How short it may be is up to them."""
    fault = _fault(edition, chunk, text)
    return Verdict(True, fault.value) if fault and fault != Fault.SHORT else CLEAR


def of_few_words(edition: Edition, chunk: Chunk, text: str) -> Verdict:
    """For a change that was made without a look at whether the whole is complete."""
    was, now = _fault(edition, chunk, chunk.text), _fault(edition, chunk, text)
    if now == Fault.CHINESE != was:
        return Verdict(True, now.value)
    return CLEAR if was and now != was and (was == Fault.CHINESE or not now) else current(chunk)


def record(verdicts: Iterable[tuple[Chunk, Verdict]]) -> None:
    update_rows(Chunk, Verdict._fields, ((*verdict, chunk.pk) for chunk, verdict in verdicts))


def _fault(edition: Edition, chunk: Chunk, text: str) -> Fault | None:
    return find_fault(chunk.source, text, edition.language, by_line=edition.novel.line_aligned)
