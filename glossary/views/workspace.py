"""Draws the review page, for every view that leads back to it."""

from typing import Any

from django.db.models import Max, Q, QuerySet
from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode
from django_htmx.http import push_url

from glossary import concordance, decisions, evidence, suggestions
from glossary.forms import FilterForm, TermForm
from glossary.models import Entry, Reassignment
from glossary.queue import ORDER, Queue, Tally, filtered
from translation.access import MemberRequest

EXAMPLES = 8


def find_entry(request: MemberRequest, entry_id: int) -> Entry:
    return get_object_or_404(request.edition.entries.select_related("term"), pk=entry_id)


def filters(request: MemberRequest) -> dict[str, Any]:
    return FilterForm(request.GET).chosen()


def listed(request: MemberRequest) -> QuerySet[Entry]:
    return filtered(request.edition, **filters(request))


def draw(request: MemberRequest, entry: Entry | None, **context: Any) -> HttpResponse:
    """The page with a term open or, with none, the first to decide or the first of a page."""
    chosen, entries = filters(request), request.edition.entries.select_related("term")
    terms = Queue(filtered(request.edition, **chosen))
    if "next" in request.GET or (entry is None and "page" not in request.GET):
        entry = terms.next_open(entry) or entry
    stretch = terms.stretch(entry, request.GET.get("page"))
    shown = entries.filter(pk__in=stretch.ids).order_by(*ORDER)
    entry = entry or shown.first()
    context = {
        "filter_form": FilterForm(initial=chosen),
        "filters": urlencode(chosen),
        "pages": stretch.page,
        "previous": stretch.previous,
        "next": stretch.next,
        "rows": shown.values_list(
            "pk", "term__source", "status", "rendering", "suggestion", "fixable"
        ),
        "tally": Tally.of(request.edition),
        **(_about(entry) if entry else {}),
        **context,
    }
    is_partial = request.htmx and not request.htmx.history_restore_request
    response = render(request, "glossary/terms.html" + "#workspace" * bool(is_partial), context)
    return (
        push_url(response, _address(request, entry.pk))
        if entry and "next" in request.GET
        else response
    )


def go_to(request: MemberRequest, entry_id: int, **state: int) -> HttpResponse:
    """Open a term or, with `next`, the first one after it that is still to decide."""
    return redirect(_address(request, entry_id, **state))


def refuse(request: MemberRequest, entry: Entry, form: BaseForm, **context: Any) -> HttpResponse:
    """The term as it now stands, with why the form was refused and all that was typed into it."""
    response = draw(request, find_entry(request, entry.pk), refused=form, **context)
    return push_url(response, False)


def _address(request: MemberRequest, entry_id: int, **state: int) -> str:
    query = urlencode([*filters(request).items(), ("term", entry_id), *state.items()])
    return f"{request.edition.url('terms')}?{query}"


def _about(entry: Entry) -> dict[str, Any]:
    usages = evidence.usages(entry)
    examples = [usage.example for usage in usages if usage.example][:EXAMPLES]
    history = list(entry.decisions.select_related("author", "undone_by").order_by("-pk"))
    others = Entry.objects.exclude(pk=entry.pk).select_related("term")
    family = suggestions.family([entry.term.full_name_id or entry.term_id])
    corrections = Reassignment.objects.filter(Q(entry=entry) | Q(target=entry)).order_by("-pk")
    return {
        "entry": entry,
        "usages": usages,
        "is_unmatched": entry.required
        and decisions.unmatched(entry.edition).filter(pk=entry.pk).exists(),
        "chapters": entry.edition.novel.chapters.aggregate(last=Max("number"))["last"],
        "lines": concordance.lines(
            examples or concordance.in_book(entry).values_list("pk", flat=True)[:3]
        ),
        "history": history,
        "seen": next((decision.pk for decision in history if not decision.undone), 0),
        "corrections": corrections.select_related("author", "entry__term", "target__term"),
        "comments": entry.comments.select_related("author").order_by("pk"),
        "relatives": others.filter(edition=entry.edition_id, term__in=family),
        "clashes": others.filter(
            edition=entry.edition_id, status=Entry.Status.DECIDED, rendering=entry.rendering
        ),
        "term_form": TermForm(entry.term),
    }
