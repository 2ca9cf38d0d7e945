from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count
from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from glossary import concordance, decisions, evidence, suggestions
from glossary.forms import DecisionForm, FilterForm, RuleForm, TermForm
from glossary.models import Decision, Entry
from glossary.queue import Queue
from translation.access import LINGUISTS, MemberRequest, edition_view
from translation.forms import errors_shown_in
from translation.jobs import runs
from translation.models import Edition

TERMS_A_PAGE = 50
MENTIONS_A_PAGE = 8


@edition_view(LINGUISTS)
def terms(request: MemberRequest, edition: Edition) -> HttpResponse:
    state, filters = _state(request)
    queue = Queue.of(edition, **filters)
    paginator = Paginator(queue.entries, TERMS_A_PAGE)
    entry = edition.entries.select_related("term").filter(pk=state.get("term", 0)).first()
    if entry is None and not state.get("page"):
        entry = queue.next_open()
    page = paginator.get_page(
        queue.position(entry) // TERMS_A_PAGE + 1 if entry else state.get("page")
    )
    entry = entry or next(iter(page), None)
    made = Decision.objects.filter(entry__edition=edition, pk=state.get("decision", 0), undone=None)
    context = {
        "filter_form": FilterForm(initial=filters),
        "filters": urlencode(filters),
        "entries": page,
        "statuses": dict(edition.entries.values_list("status").annotate(Count("pk"))),
        "just_made": made.select_related("entry__term").first(),
        **(_term_context(entry, queue) if entry else {}),
    }
    is_partial = request.htmx and not request.htmx.history_restore_request
    return render(request, "glossary/terms.html" + ("#workspace" if is_partial else ""), context)


@edition_view(LINGUISTS)
def mentions(request: MemberRequest, edition: Edition, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(edition.entries, pk=entry_id)
    pair = entry.pairs.filter(rendering=request.GET.get("rendering")).first()
    ids = concordance.in_book(entry, pair.pk if pair else None).values_list("pk", flat=True)
    page = Paginator(ids, MENTIONS_A_PAGE).get_page(request.GET.get("page"))
    context = {"entry": entry, "pair": pair, "mentions": page, "lines": concordance.lines(page)}
    return render(request, "glossary/concordance.html", context)


@edition_view(LINGUISTS)
@require_POST
def decide(request: MemberRequest, edition: Edition, entry_id: int) -> HttpResponse:
    entry, form = get_object_or_404(edition.entries, pk=entry_id), DecisionForm(request.POST)
    if form.is_valid():
        with errors_shown_in(form), transaction.atomic():
            data = {name: value for name, value in form.cleaned_data.items() if name != "reject"}
            decision = decisions.decide(entry, by=request.user, **data)
            queue = Queue.of(edition, **_state(request)[1])
            following = queue.next_open(entry) if decision.is_for_whole_book else None
            return _changed(request, following or entry, decision=decision.pk)
    return _refused(request, entry, form)


@edition_view(LINGUISTS)
@require_POST
@transaction.atomic
def undo(request: MemberRequest, edition: Edition, decision_id: int) -> HttpResponse:
    decision = get_object_or_404(Decision, pk=decision_id, entry__edition=edition)
    decisions.undo(decision, request.user)
    return _changed(request, decision.entry)


@edition_view(LINGUISTS)
@require_POST
def set_rule(request: MemberRequest, edition: Edition, entry_id: int) -> HttpResponse:
    entry, form = get_object_or_404(edition.entries, pk=entry_id), RuleForm(request.POST)
    if form.is_valid():
        with errors_shown_in(form), transaction.atomic():
            decisions.set_rule(entry, **form.cleaned_data)
            return _changed(request, entry)
    return _refused(request, entry, form)


@edition_view(LINGUISTS)
@require_POST
@transaction.atomic
def describe(request: MemberRequest, edition: Edition, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(edition.entries, pk=entry_id)
    form = TermForm(request.POST, instance=entry.term)
    if not form.is_valid():
        return _refused(request, entry, form)
    decisions.describe(entry.term)
    for other in edition.novel.editions.exclude(pk=edition.pk):
        runs.start(other, ["proofread"], by=request.user, urgent=True)
    return _changed(request, entry)


def _state(request: MemberRequest) -> tuple[dict[str, Any], dict[str, str]]:
    """All that the address says, and the part of it that filters the queue."""
    form = FilterForm(request.GET)
    form.is_valid()
    state = {name: value for name, value in form.cleaned_data.items() if value}
    return state, {name: state[name] for name in ("q", "status", "kind") if name in state}


def _term_context(entry: Entry, queue: Queue) -> dict[str, Any]:
    usages = evidence.usages(entry)
    examples = [usage.example for usage in usages if usage.example][:MENTIONS_A_PAGE]
    history = list(entry.decisions.select_related("author", "undone_by").order_by("-pk"))
    others = Entry.objects.exclude(pk=entry.pk).select_related("term")
    return {
        "entry": entry,
        "usages": usages,
        "lines": concordance.lines(
            examples or concordance.in_book(entry).values_list("pk", flat=True)[:3]
        ),
        "history": history,
        "seen": next((decision.pk for decision in history if not decision.undone), 0),
        "relatives": others & suggestions.with_relatives(Entry.objects.filter(pk=entry.pk)),
        "clashes": others.filter(edition=entry.edition_id, rendering=entry.rendering or None),
        "term_form": TermForm(instance=entry.term),
        "previous": queue.before(entry),
        "next": queue.after(entry).first(),
    }


def _show(request: MemberRequest, entry: Entry, **state: int) -> HttpResponse:
    query = urlencode([*_state(request)[1].items(), ("term", entry.pk), *state.items()])
    return redirect(f"{request.edition.url('terms')}?{query}")


def _changed(request: MemberRequest, entry: Entry, **state: int) -> HttpResponse:
    runs.start(request.edition, ["proofread"], by=request.user, urgent=True)
    return _show(request, entry, **state)


def _refused(request: MemberRequest, entry: Entry, form: BaseForm) -> HttpResponse:
    messages.error(request, " ".join(str(e) for errors in form.errors.values() for e in errors))
    return _show(request, entry)
