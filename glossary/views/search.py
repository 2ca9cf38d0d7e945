"""Search through the book, and changes to everything that is found."""

from itertools import islice
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from glossary import followups, reading
from glossary.forms import SearchForm
from translation import searching
from translation.access import LINGUISTS, MemberRequest, edition_view
from translation.locks import exclusive, locked
from translation.models import BookEdit, Edition, Revision

MOST_HITS = 500
HITS_A_PAGE = 20
EDITS_SHOWN = 50


@edition_view(LINGUISTS)
def search(request: MemberRequest, edition: Edition) -> HttpResponse:
    data = request.POST or request.GET or None
    form = SearchForm(data, instance=BookEdit(edition=edition, author=request.user))
    if form.is_valid() and request.POST and form.cleaned_data["action"] != form.FIND:
        with locked(edition):
            messages.success(request, f"{form.save()}: the book is being changed.")
            followups.edit_book(edition, request.user)
        return redirect(request.path)
    changed = Count("revisions", filter=~Q(revisions__cause=Revision.Cause.RESTORED))
    edits = edition.book_edits.select_related("author").annotate(passages=changed).order_by("-pk")
    context = {"form": form, "edits": edits[:EDITS_SHOWN]}
    if form.is_valid():
        context |= _results(edition, form, request.GET.get("page"))
    return render(request, "glossary/search.html", context)


@edition_view(LINGUISTS)
@require_POST
@exclusive
def undo(request: MemberRequest, edition: Edition, edit_id: int) -> HttpResponse:
    edit = get_object_or_404(edition.book_edits, pk=edit_id)
    live = edition.book_edits.filter(pk=edit.pk).exclude(state=BookEdit.State.UNDONE)
    live.update(state=BookEdit.State.UNDOING)
    followups.edit_book(edition, request.user)
    return redirect(edition.url("search"))


def _results(edition: Edition, form: SearchForm, number: str | None) -> dict[str, Any]:
    edit, action = form.instance, form.cleaned_data["action"]
    pattern = searching.pattern_of(edit)
    hits = list(islice(searching.search(edit, edition.chunks.all()), MOST_HITS))
    is_capped = len(hits) == MOST_HITS
    page = Paginator(hits, HITS_A_PAGE).get_page(number)
    chunks = edition.chunks.filter(pk__in=[hit.chunk for hit in page])
    chapters = dict(chunks.values_list("pk", "chapter__number"))
    results = [
        {
            "chunk": hit.chunk,
            "needs_person": hit.needs_person,
            "chapter": chapters[hit.chunk],
            "source": reading.highlight(hit.source, pattern.spans(hit.source)),
            "text": reading.highlight(hit.text, pattern.spans(hit.text))
            if action == form.FIND
            else reading.diff(hit.text, hit.edited),
        }
        for hit in page
    ]
    changes = sum(hit.is_change for hit in hits)
    return {
        "hits": page,
        "results": results,
        "is_capped": is_capped,
        "changes": None if action == form.FIND else changes,
    }
