"""What a run's models cost and where they failed, summed up for a manager."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Count, F, Sum

from translation.jobs.models import Run
from translation.models import Failure
from translation.prose import counted, list_chapters

REASONS_SHOWN = 8


def spending(run: Run) -> str:
    used = run.calls.aggregate(
        calls=Count("pk"), tokens=Sum(F("input_tokens") + F("output_tokens"), default=0)
    )
    summary = f"{counted(used['calls'], 'call')}, {counted(used['tokens'], 'token')}"
    return f"{summary}, cost {run.spent:,.2f}." if run.spent else f"{summary}."


def troubles(run: Run) -> Iterator[str]:
    """The models that this run stopped, then the edition's failed chunks by reason."""
    for name, reason in run.stopped_models.items():
        yield f"{name} was stopped: {reason}."
    chapters = defaultdict(list)
    for *cause, chapter in Failure.objects.filter(chunk__edition=run.edition_id).values_list(
        "model__name", "agent", "reason", "chunk__chapter__number"
    ):
        chapters[tuple(cause)].append(chapter)
    ranked = sorted(chapters.items(), key=lambda item: -len(item[1]))
    for (model, agent, reason), numbers in ranked[:REASONS_SHOWN]:
        place = f"{counted(len(numbers), 'passage')} in {list_chapters(numbers)}"
        yield f"{model}, as {agent}, failed on {place}: {reason}."
    if others := sum(len(numbers) for _, numbers in ranked[REASONS_SHOWN:]):
        yield f"{counted(others, 'more failure')} had other reasons."
