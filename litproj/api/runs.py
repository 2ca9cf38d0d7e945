"""Starting, watching and stopping runs."""

from datetime import datetime
from decimal import Decimal

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status
from ninja.pagination import paginate

from litproj import pipeline
from litproj.api.access import ApiRequest, edition_for
from litproj.api.schemas import ChapterNumber, Input, Line, Pages
from litproj.forms import RunForm
from litproj.validation import validated
from translation.access import LINGUISTS, MANAGERS
from translation.agents.presets import STANDARD
from translation.commissions.options import DEFAULT_CONTEXT
from translation.jobs import runs
from translation.jobs.health import STALLED, is_stalled
from translation.jobs.models import Run
from translation.jobs.stages import progress
from translation.models import Edition

router = Router(tags=["Runs"])


class Budget(Input):
    budget: Decimal | None = Field(
        None, ge=0, max_digits=12, decimal_places=2, description="It pauses before spending more."
    )


class NewRun(Budget):
    translators: list[Line] = Field([], description="Models, by the names given them in Litproj.")
    editor: Line | None = None
    extractor: Line | None = None
    proofreader: Line | None = None
    preset: str = STANDARD.name
    first_chapter: ChapterNumber | None = None
    last_chapter: ChapterNumber | None = None
    context: int = DEFAULT_CONTEXT
    with_translation: bool = False
    accept_suggestions: bool = False


class RunOut(Schema):
    id: int
    created: datetime
    state: Run.State
    stage: str
    percent: int
    message: str = Field(description="Why it paused, failed or is not getting on.")
    budget: Decimal | None
    spent: Decimal

    @staticmethod
    def resolve_stage(run: Run) -> str:
        return progress(run).label

    @staticmethod
    def resolve_message(run: Run) -> str:
        return STALLED if run.is_active and is_stalled() else run.message

    @staticmethod
    def resolve_percent(run: Run) -> int:
        return 100 if run.state == Run.State.FINISHED else progress(run).percent


@router.get("/{slug}/{language}/runs", response=list[RunOut])
@paginate(Pages)
def list_runs(request: ApiRequest, slug: str, language: str) -> QuerySet[Run]:
    """The newest first."""
    return _runs(edition_for(request, slug, language, LINGUISTS)).order_by("-pk")


@router.post("/{slug}/{language}/runs", response={201: RunOut})
def start_run(request: ApiRequest, slug: str, language: str, body: NewRun) -> Status[Run]:
    """Queue all outstanding work. With no models named, the run is free."""
    edition = edition_for(request, slug, language, MANAGERS)
    form = validated(RunForm(edition, body.dict()))
    run = pipeline.start(edition, form.options, by=request.auth, budget=body.budget)
    return Status(201, _run(edition, run.pk))


@router.get("/{slug}/{language}/runs/{int:run_id}", response=RunOut)
def get_run(request: ApiRequest, slug: str, language: str, run_id: int) -> Run:
    return _run(edition_for(request, slug, language, LINGUISTS), run_id)


@router.post("/{slug}/{language}/runs/{int:run_id}/resume", response=RunOut)
def resume_run(request: ApiRequest, slug: str, language: str, run_id: int, body: Budget) -> Run:
    """Go on with a paused run, under a new budget for the whole of it, or none."""
    edition = edition_for(request, slug, language, MANAGERS)
    runs.resume(_run(edition, run_id), body.budget)
    return _run(edition, run_id)


@router.post("/{slug}/{language}/runs/{int:run_id}/cancel", response=RunOut)
def cancel_run(request: ApiRequest, slug: str, language: str, run_id: int) -> Run:
    edition = edition_for(request, slug, language, MANAGERS)
    runs.end(_run(edition, run_id), Run.State.CANCELLED)
    return _run(edition, run_id)


def _runs(edition: Edition) -> QuerySet[Run]:
    return edition.runs.filter(is_urgent=False)


def _run(edition: Edition, run_id: int) -> Run:
    return get_object_or_404(_runs(edition), pk=run_id)
