"""The embedded merge: each chunk takes the lead draft, unless that fails a check."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

from django.contrib.auth.models import User
from django.db.models import F

from translation import revisions, verdicts
from translation.bulk import batches, update_rows
from translation.candidates import contenders
from translation.jobs.leases import Lease
from translation.locks import exclusive
from translation.models import Candidate, Chapter, Chunk, Draft, Edition, Revision
from translation.text.checks import Fault, find_fault
from translation.verdicts import Verdict

# Translators condense, skip, and work from other editions, and the aligner can put words next door.
# So the gaps in an uploaded draft go to a person, and block export only from these shares of a
# chapter. A gap at the very end is judged harder: that is how a model's output gets cut off.
MOST_MISSING = 1 / 3
MOST_MISSING_AT_END = 1 / 10


@dataclass
class Choice:
    chunk: Chunk
    candidate: Candidate | None = None
    text: str = ""
    fault: Fault | None = Fault.MISSING
    is_untranslated: bool = True

    @property
    def problem(self) -> str:
        """What is wrong with the chosen candidate. With no candidate there is nothing to check."""
        return self.fault.value if self.candidate and self.fault else ""

    @property
    def is_gap(self) -> bool:
        return self.problem in (Fault.MISSING, Fault.SHORT)


def merge(lease: Lease) -> None:
    """Stage: merge the chunks that have new candidates."""
    edition = lease.edition
    due = edition.chunks.filter(due=Chunk.Due.MERGE)
    chapters = edition.novel.chapters.filter(pk__in=due.values("chapter")).values_list(
        "pk", "number"
    )
    for batch in batches(list(chapters), lease.chapters_a_commit):
        with lease.commit():
            _store(list(_choose_in(edition, dict(batch))))
    with lease.commit():
        due.filter(is_edited=True).update(due=Chunk.Due.EXTRACT)


@exclusive
def make_lead(draft: Draft) -> None:
    drafts = draft.edition.drafts
    drafts.filter(rank__lt=draft.rank).update(rank=F("rank") + 1)
    drafts.filter(pk=draft.pk).update(rank=1)
    draft.edition.chunks.filter(assessment="").update(due=Chunk.Due.MERGE)


def adopt(
    chosen: Sequence[tuple[Chunk, Candidate, str]], agent: str = "", author: User | None = None
) -> None:
    """Make candidates the merged text of their chunks, each with the given separator after it."""
    added = []
    for chunk, candidate, text in chosen:
        if author or candidate.pk != chunk.merged_id:
            chunk.merged = candidate
            added.append(
                revisions.revise(chunk, text, Revision.Cause.MERGED, agent=agent, author=author)
            )
    revisions.add(added)
    rows = ((candidate.pk, Chunk.Due.EXTRACT.value, chunk.pk) for chunk, candidate, _ in chosen)
    update_rows(Chunk, ["merged", "due"], rows)


def in_place_of(text: str, other: str) -> str:
    """A text that ends as another does, so that the paragraphs around it stay as they are."""
    return text.rstrip() + (other[len(other.rstrip()) :] or " ")


def _choose_in(edition: Edition, numbers: dict[int, int]) -> Iterator[Choice]:
    chunks = edition.chunks.filter(chapter__in=numbers, is_edited=False).select_related("head")
    ordered = list(chunks.order_by("chapter", "position"))
    candidates = contenders([chunk.pk for chunk in ordered])
    for chapter_id, group in groupby(ordered, lambda chunk: chunk.chapter_id):
        choices = [_choose(edition, chunk, candidates[chunk.pk]) for chunk in group]
        if not edition.novel.line_aligned:
            _excuse_gaps(choices, numbers[chapter_id])
        yield from (choice for choice in choices if choice.chunk.due == Chunk.Due.MERGE)


def _choose(edition: Edition, chunk: Chunk, candidates: Sequence[Candidate]) -> Choice:
    by_line = edition.novel.line_aligned
    faulty = []
    for candidate in candidates:
        text = candidate.text
        if candidate is not candidates[0] and text.strip() and not by_line:
            lead = candidates[0].text
            text = in_place_of(text, lead if lead.strip() else chunk.source)
        fault = find_fault(chunk.source, text, edition.language, by_line=by_line)
        if fault is None:
            return Choice(chunk, candidate, text, None, is_untranslated=False)
        faulty.append(Choice(chunk, candidate, text, fault))
    return min(faulty, key=lambda choice: not choice.text.strip(), default=Choice(chunk))


def _excuse_gaps(choices: Sequence[Choice], chapter_number: int) -> None:
    def size(some: Iterable[Choice]) -> int:
        return sum(len(choice.chunk.source) for choice in some)

    gaps = [choice for choice in choices if choice.is_gap]
    at_end = takewhile(lambda choice: choice.is_gap, reversed(choices))
    if chapter_number == Chapter.FRONT_MATTER or (
        size(gaps) < MOST_MISSING * size(choices)
        and size(at_end) < MOST_MISSING_AT_END * size(choices)
    ):
        for choice in gaps:
            choice.is_untranslated = False


def _store(choices: Sequence[Choice]) -> None:
    judged = [(choice.chunk, _verdict(choice)) for choice in choices]
    adopt([(c.chunk, c.candidate, c.text) for c in choices if c.candidate])
    verdicts.record(judged)
    Chunk.objects.filter(pk__in=[c.chunk.pk for c in choices]).update(due=Chunk.Due.EXTRACT)


def _verdict(choice: Choice) -> Verdict:
    chunk = choice.chunk
    if choice.candidate is None or choice.candidate.pk != chunk.merged_id:
        return Verdict(choice.is_untranslated, choice.problem)
    # The text stays, and may have been mended since. Only a gap's neighbours can have changed.
    is_excused = choice.is_gap and not choice.is_untranslated
    return Verdict(chunk.is_untranslated and not is_excused, chunk.problem)
