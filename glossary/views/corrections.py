"""Terms that people add, and their corrections of the miner."""

from collections.abc import Callable

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from glossary import followups, reassigning
from glossary.forms import RenderingForm, SourceForm
from glossary.models import Entry, Mention, Reassignment
from glossary.views import workspace
from translation.access import LINGUISTS, MemberRequest, edition_view
from translation.forms import errors_shown_in
from translation.locks import exclusive, locked
from translation.models import Edition


@edition_view(LINGUISTS)
def add_term(request: MemberRequest, edition: Edition) -> HttpResponse:
    form = SourceForm(request.POST or None)
    if form.is_valid():
        with errors_shown_in(form), locked(edition):
            entry = reassigning.add_term(edition, by=request.user, **form.cleaned_data)
            followups.extract(edition, request.user)
            return workspace.go_to(request, entry.pk)
    return render(request, "glossary/add_term.html", {"form": form})


@edition_view(LINGUISTS)
@require_POST
def fix_boundaries(request: MemberRequest, edition: Edition, entry_id: int) -> HttpResponse:
    entry, form = workspace.find_entry(request, entry_id), SourceForm(request.POST)

    def fix() -> Entry:
        successor = reassigning.fix_boundaries(entry, form.cleaned_data["source"], request.user)
        followups.extract(edition, request.user)
        return successor

    return _correct(request, entry, form, fix)


@edition_view(LINGUISTS)
@require_POST
def give_away(request: MemberRequest, edition: Edition, entry_id: int) -> HttpResponse:
    entry, form = workspace.find_entry(request, entry_id), SourceForm(request.POST)

    def give() -> Entry:
        rendering, owner = form.cleaned_data["rendering"], form.cleaned_data["source"]
        target = reassigning.give_away(entry, rendering, owner, request.user)
        return entry if rendering else target

    return _correct(request, entry, form, give)


@edition_view(LINGUISTS)
@require_POST
def split(request: MemberRequest, edition: Edition, entry_id: int) -> HttpResponse:
    entry, form = workspace.find_entry(request, entry_id), RenderingForm(request.POST)
    return _correct(
        request, entry, form, lambda: reassigning.split(entry, by=request.user, **form.cleaned_data)
    )


@edition_view(LINGUISTS)
@require_POST
def remove_rendering(request: MemberRequest, edition: Edition, entry_id: int) -> HttpResponse:
    entry, form = workspace.find_entry(request, entry_id), RenderingForm(request.POST)
    return _correct(
        request,
        entry,
        form,
        lambda: reassigning.remove_rendering(entry, by=request.user, **form.cleaned_data),
    )


@edition_view(LINGUISTS)
@require_POST
def exclude(request: MemberRequest, edition: Edition, mention_id: int) -> HttpResponse:
    mention = get_object_or_404(Mention, pk=mention_id, entry__edition=edition)
    return _correct(
        request, mention.entry, Form({}), lambda: reassigning.exclude(mention, request.user)
    )


@edition_view(LINGUISTS)
@require_POST
@exclusive
def undo(request: MemberRequest, edition: Edition, reassignment_id: int) -> HttpResponse:
    reassignment = get_object_or_404(Reassignment, pk=reassignment_id, entry__edition=edition)
    reassigning.undo(reassignment)
    followups.extract(edition, request.user)
    messages.success(request, "Undone. The term is being looked for again.")
    return workspace.go_to(request, reassignment.entry_id)


def _correct(
    request: MemberRequest, entry: Entry, form: Form, operation: Callable[[], Entry | None]
) -> HttpResponse:
    """Make a correction, and open the term that the operation returns, or else the same one."""
    if form.is_valid():
        with errors_shown_in(form), locked(entry):
            shown = operation() or entry
            followups.proofread(request.edition, request.user)
            return workspace.go_to(request, shown.pk)
    return workspace.refuse(request, entry, form)
