"""The client agent, the metrics and the sweep: each page starts a run and shows what it found."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from translation.access import MANAGERS, MemberRequest, edition_view
from translation.chunking import set_chunk_size
from translation.errors import InputError, blaming
from translation.evaluation import scoring, systems, verdicts
from translation.evaluation.curves import curves
from translation.evaluation.forms.runs import (
    JudgingForm,
    PaidForm,
    ReferenceForm,
    ScoringForm,
    SweepForm,
)
from translation.evaluation.scoreboard import scoreboard
from translation.evaluation.sweeping import SIZES
from translation.forms import errors_shown_in
from translation.importing import add_draft
from translation.jobs import runs
from translation.models import Edition
from translation.reworking import reworking

REASONS_A_PAGE = 10


@edition_view(MANAGERS)
def client(request: MemberRequest, edition: Edition) -> HttpResponse:
    form = JudgingForm(edition, request.POST or None)
    if form.is_valid():
        form.start(request.user)
        return redirect(request.path)
    sittings = verdicts.sittings(edition)
    asked = request.GET.get("campaign", ""), request.GET.get("judge", "")
    shown = verdicts.verdicts(*verdicts.chosen(sittings, *asked)) if sittings else None
    reasons = Paginator(shown.comparisons() if shown else [], REASONS_A_PAGE)
    context = {
        "form": form,
        "sittings": sittings,
        "verdicts": shown,
        "reasons": reasons.get_page(request.GET.get("page")),
    }
    return render(request, "evaluation/client.html", context)


@edition_view(MANAGERS)
def metrics(request: MemberRequest, edition: Edition) -> HttpResponse:
    form = ScoringForm(edition, request.POST or None)
    if form.is_valid():
        with errors_shown_in(form):
            scoring.start(edition, form.cleaned_data["systems"], request.user)
            return redirect(request.path)
    context = {
        "form": form,
        "reference_form": ReferenceForm(),
        "references": systems.references(edition),
        "scoreboard": scoreboard(edition, request.GET.get("baseline", "")),
    }
    return render(request, "evaluation/metrics.html", context)


@edition_view(MANAGERS)
@require_POST
def add_reference(request: MemberRequest, edition: Edition) -> HttpResponse:
    form = ReferenceForm(request.POST, request.FILES)
    if form.is_valid():
        name = form.cleaned_data["file"].name
        with errors_shown_in(form), blaming(name):
            book = form.book(edition.novel.line_aligned)
            imported = add_draft(edition, name[-60:], book, is_reference=True)
            runs.start(edition, ["align"], by=request.user)
            messages.success(request, str(imported))
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    return redirect(edition.url("metrics"))


@edition_view(MANAGERS)
def sweep(request: MemberRequest, edition: Edition) -> HttpResponse:
    form = SweepForm(edition, request.POST or None)
    if form.is_valid():
        form.start(request.user)
        return redirect(request.path)
    context = {"form": form, "references": systems.references(edition), "curves": curves(edition)}
    return render(request, "evaluation/sweep.html", context)


@edition_view(MANAGERS)
@require_POST
def adopt_size(request: MemberRequest, edition: Edition, size: int) -> HttpResponse:
    if size not in SIZES:
        raise Http404
    try:
        with reworking(edition, request.user):
            set_chunk_size(edition, size)
        messages.success(request, f"The chunk size is now {size}.")
    except InputError as error:
        messages.error(request, str(error))
    return redirect(edition.url("sweep"))


@edition_view(MANAGERS, even_archived=True)
@require_POST
def estimate(request: MemberRequest, edition: Edition, form_class: type[PaidForm]) -> HttpResponse:
    form = form_class(edition, request.POST)
    lines = form.lines if form.is_valid() else []
    costs = [line.cost for line in lines if line.cost is not None]
    context = {"form": form, "lines": lines, "total": sum(costs) if costs else None}
    return render(request, "litproj/run.html#estimate", context)
