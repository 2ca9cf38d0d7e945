"""The life of a run. An edition's runs take turns, except that urgent ones never wait."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from django.contrib.auth.models import User
from django.utils import timezone

from translation.jobs.models import Job, Run
from translation.locks import exclusive
from translation.models import Edition


@exclusive
def start(
    edition: Edition,
    stages: Sequence[str],
    *,
    by: User | None = None,
    options: Mapping[str, object] | None = None,
    budget: Decimal | None = None,
    urgent: bool = False,
) -> Run:
    run = edition.runs.create(
        stages=list(stages),
        started_by=by,
        options=dict(options or {}),
        budget=budget,
        is_urgent=urgent,
        state=Run.State.RUNNING if urgent else Run.State.QUEUED,
    )
    Job.objects.create(run=run)
    _start_next(edition.pk)
    return run


@exclusive
def pause(run: Run, message: str = "") -> None:
    """Start no more of a run's jobs. Those under way finish, and their results are kept."""
    _change(run, Run.ACTIVE, state=Run.State.PAUSED, message=message)


@exclusive
def resume(run: Run, budget: Decimal | None) -> None:
    _change(run, [Run.State.PAUSED], state=Run.State.QUEUED, message="", budget=budget)


@exclusive
def end(run: Run, state: Run.State, message: str = "") -> None:
    run.jobs.all().delete()
    _change(run, Run.UNFINISHED, state=state, message=message)


def advance(run: Run) -> None:
    """Move to the next stage if this one has no jobs left. Its novel must be locked."""
    if run.jobs.exists():
        return
    if run.position + 1 < len(run.stages):
        Run.objects.filter(pk=run.pk).update(position=run.position + 1, jobs_done=0)
        Job.objects.create(run=run)
    elif run.is_urgent:
        Run.objects.filter(pk=run.pk).delete()
    else:
        end(run, Run.State.FINISHED)


def _change(run: Run, states: Sequence[str], **changes: object) -> None:
    Run.objects.filter(pk=run.pk, state__in=states).update(**changes)
    _start_next(run.edition_id)


def _start_next(edition_id: int) -> None:
    runs = Run.objects.filter(edition_id=edition_id, is_urgent=False).order_by("pk")
    if not runs.filter(state=Run.State.RUNNING).exists():
        first = runs.filter(state=Run.State.QUEUED).values("pk")[:1]
        Run.objects.filter(pk__in=first).update(state=Run.State.RUNNING, moved=timezone.now())
