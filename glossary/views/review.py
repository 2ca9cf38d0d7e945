"""The review queue, and the decisions made in it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from glossary import decisions, followups
from glossary.forms import DecisionForm
from glossary.models import Decision
from glossary.views import workspace
from translation.access import LINGUISTS, MemberRequest, edition_view, number_in
from translation.forms import errors_shown_in
from translation.locks import exclusive, locked
from translation.models import Edition

ACCEPTED_AT_ONCE = 300


@edition_view(LINGUISTS)
def terms(request: MemberRequest, edition: Edition) -> HttpResponse:
    entry = edition.entries.select_related("term").filter(pk=number_in(request.GET, "term")).first()
    live = Decision.objects.filter(entry__edition=edition, undone=None).select_related(
        "entry__term"
    )
    made = live.filter(pk=number_in(request.GET, "decision")).first()
    together = live.filter(batch=made.batch).count() if made and made.batch else 0
    return workspace.draw(request, entry, just_made=made, made_together=together)


@edition_view(LINGUISTS)
@require_POST
def decide(request: MemberRequest, edition: Edition, entry_id: int) -> HttpResponse:
    entry, form = workspace.find_entry(request, entry_id), DecisionForm(request.POST)
    if form.is_valid():
        with errors_shown_in(form), locked(edition):
            data = {name: value for name, value in form.cleaned_data.items() if name != "reject"}
            decision = decisions.decide(entry, by=request.user, **data)
            followups.proofread(edition, request.user)
            move = {"next": 1} if decision.is_for_whole_book else {}
            return workspace.go_to(request, entry.pk, decision=decision.pk, **move)
    return workspace.refuse(request, entry, form, decision_form=form)


@edition_view(LINGUISTS)
@require_POST
@exclusive
def undo(request: MemberRequest, edition: Edition, decision_id: int) -> HttpResponse:
    decision = get_object_or_404(Decision, pk=decision_id, entry__edition=edition)
    if decision.batch and "together" in request.POST:
        decisions.undo_batch(edition, decision.batch, request.user)
    else:
        decisions.undo(decision, request.user)
    followups.proofread(edition, request.user)
    # Offering the decision before it lets one key step back through a whole sitting.
    own = Decision.objects.filter(entry__edition=edition, author=request.user, undone=None)
    earlier = own.filter(origin=Decision.Origin.REVIEW, pk__lt=decision.pk).last()
    offer = {"decision": earlier.pk} if earlier else {}
    return workspace.go_to(request, decision.entry_id, undone=1, **offer)


@edition_view(LINGUISTS)
def accept(request: MemberRequest, edition: Edition) -> HttpResponse:
    offered = decisions.acceptable(workspace.listed(request))
    listed = list(offered[:ACCEPTED_AT_ONCE])
    if request.method == "POST":
        # A box carries the suggestion beside it, so one that has changed since is not accepted.
        ticked = [entry for entry in listed if request.POST.get(str(entry.pk)) == entry.suggestion]
        with locked(edition):
            made = decisions.accept(offered.filter(pk__in=[e.pk for e in ticked]), request.user)
            if made:
                followups.proofread(edition, request.user)
                return workspace.go_to(request, listed[0].pk, decision=made[0].pk, next=1)
        messages.error(request, "No term was accepted.")
    context = {
        "entries": listed,
        "total": offered.count(),
        "mentions": sum(entry.fixable for entry in listed),
    }
    return render(request, "glossary/accept.html", context)
