from decimal import Decimal
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from litproj import estimates, pipeline
from litproj.forms import RunForm
from translation.access import LINGUISTS, MANAGERS, MemberRequest, edition_view
from translation.commissions.options import Options
from translation.commissions.outcomes import spending, troubles
from translation.errors import InputError
from translation.forms import BudgetForm
from translation.jobs import runs
from translation.jobs.health import STALLED, is_stalled
from translation.jobs.models import Run
from translation.jobs.stages import progress
from translation.models import Edition

RUNS_REMEMBERED = 50


def run_context(edition: Edition) -> dict[str, Any]:
    """The run to show: one that is going, or else one that is paused, or else the last."""
    by_urgency = edition.runs.order_by("is_urgent", "pk")
    run = (
        by_urgency.filter(state=Run.State.RUNNING).first()
        or by_urgency.filter(state__in=Run.UNFINISHED).first()
        or _last_of_note(edition)
    )
    if run is None:
        return {}
    uses_models = bool(Options(**run.options).models)
    return {
        "run": run,
        "progress": progress(run),
        "stalled": STALLED if run.is_active and is_stalled() else "",
        "spending": spending(run) if uses_models else "",
        "troubles": list(troubles(run)) if uses_models else [],
    }


def _last_of_note(edition: Edition) -> Run | None:
    """The last run, except that routine ones don't hide a model's failures and their retry."""
    recent = list(edition.runs.order_by("-pk")[:RUNS_REMEMBERED])
    if recent and recent[0].state == Run.State.FINISHED:
        paid = next((run for run in recent if Options(**run.options).models), None)
        if paid and any(troubles(paid)):
            return paid
    return next(iter(recent), None)


@edition_view(LINGUISTS)
def watch(request: MemberRequest, edition: Edition) -> HttpResponse:
    context = run_context(edition)
    if not context or not context["run"].is_active:
        return HttpResponseClientRefresh()
    return render(request, "litproj/progress.html", context)


@edition_view(MANAGERS)
def new_run(request: MemberRequest, edition: Edition) -> HttpResponse:
    form = RunForm(edition, request.POST or None)
    if form.is_valid():
        pipeline.start(edition, form.options, by=request.user, budget=form.cleaned_data["budget"])
        return redirect(edition)
    return render(request, "litproj/run.html", {"form": form})


@edition_view(MANAGERS)
@require_POST
def estimate(request: MemberRequest, edition: Edition) -> HttpResponse:
    form = RunForm(edition, request.POST)
    lines = estimates.estimate(edition, form.options) if form.is_valid() else []
    costs = [line.cost for line in lines if line.cost is not None]
    context = {"form": form, "lines": lines, "total": sum(costs) if costs else None}
    return render(request, "litproj/run.html#estimate", context)


@edition_view(MANAGERS)
@require_POST
def pause(request: MemberRequest, edition: Edition, run_id: int) -> HttpResponse:
    runs.pause(_run(edition, run_id))
    return redirect(edition)


@edition_view(MANAGERS)
@require_POST
def resume(request: MemberRequest, edition: Edition, run_id: int) -> HttpResponse:
    run, form = _run(edition, run_id), BudgetForm(request.POST)
    if form.is_valid():
        runs.resume(run, form.cleaned_data["budget"])
    else:
        messages.error(request, f"Budget: {form.errors['budget'][0]}")
    return redirect(edition)


@edition_view(MANAGERS)
@require_POST
def cancel(request: MemberRequest, edition: Edition, run_id: int) -> HttpResponse:
    runs.end(_run(edition, run_id), Run.State.CANCELLED)
    return redirect(edition)


@edition_view(MANAGERS)
@require_POST
def retry(request: MemberRequest, edition: Edition, run_id: int) -> HttpResponse:
    """Do what a run left undone, with the same models and the rest of its budget."""
    run = get_object_or_404(edition.runs, pk=run_id)
    budget = None if run.budget is None else max(run.budget - run.spent, Decimal(0))
    try:
        pipeline.check(edition, Options(**run.options), budget)
        runs.start(edition, run.stages, by=request.user, options=run.options, budget=budget)
    except InputError as error:
        messages.error(request, str(error))
    return redirect(edition)


def _run(edition: Edition, run_id: int) -> Run:
    return get_object_or_404(edition.runs, pk=run_id, is_urgent=False)
