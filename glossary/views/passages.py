"""One passage of the reader, and the ways to change it. Each view answers with that passage."""

from collections.abc import Callable
from typing import Any

from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from glossary import reading
from glossary.commissions import retranslating
from glossary.forms import EditForm, FootnoteForm, RetranslationForm, SeenForm, SettleForm
from glossary.proofreading import editing
from translation import footnotes
from translation.access import LINGUISTS, MANAGERS, MemberRequest, edition_view
from translation.forms import errors_shown_in
from translation.models import Candidate, Chunk, Edition, Footnote, Revision


@edition_view(LINGUISTS)
def passage(request: MemberRequest, edition: Edition, chunk_id: int) -> HttpResponse:
    return _draw(request, get_object_or_404(edition.chunks, pk=chunk_id))


@edition_view(LINGUISTS)
def edit(request: MemberRequest, edition: Edition, chunk_id: int) -> HttpResponse:
    chunk, form = get_object_or_404(edition.chunks, pk=chunk_id), EditForm(request.POST or None)
    if form.is_valid():
        with errors_shown_in(form):
            editing.reword(edition, chunk.pk, by=request.user, **form.cleaned_data)
            return _changed(request, chunk)
    return _editor(request, chunk, form=form)


@edition_view(LINGUISTS)
@require_POST
def settle(request: MemberRequest, edition: Edition, chunk_id: int) -> HttpResponse:
    chunk = get_object_or_404(edition.chunks, pk=chunk_id)

    def answer(seen: int, start: int | None, accept: bool) -> None:
        if start is None:
            editing.dismiss_problem(edition, chunk.pk, seen, request.user)
        else:
            editing.settle_flag(edition, chunk.pk, seen, start, accept, request.user)

    return _change(request, chunk, SettleForm(request.POST), answer)


@edition_view(LINGUISTS)
@require_POST
def leave_out(request: MemberRequest, edition: Edition, chunk_id: int) -> HttpResponse:
    chunk, by = get_object_or_404(edition.chunks, pk=chunk_id), request.user
    form = SeenForm(request.POST)
    return _change(
        request, chunk, form, lambda seen: editing.leave_out(edition, chunk.pk, seen, by)
    )


@edition_view(LINGUISTS)
@require_POST
def take(request: MemberRequest, edition: Edition, candidate_id: int) -> HttpResponse:
    offered = Candidate.objects.exclude(draft__is_reference=True)
    candidate = get_object_or_404(offered, pk=candidate_id, chunk__edition=edition)
    return _change(
        request,
        candidate.chunk,
        SeenForm(request.POST),
        lambda seen: editing.take_candidate(edition, seen, candidate, request.user),
    )


@edition_view(LINGUISTS)
@require_POST
def restore(request: MemberRequest, edition: Edition, revision_id: int) -> HttpResponse:
    revision = get_object_or_404(Revision, pk=revision_id, chunk__edition=edition)
    return _change(
        request,
        revision.chunk,
        SeenForm(request.POST),
        lambda seen: editing.restore(edition, seen, revision, request.user),
    )


@edition_view(LINGUISTS)
@require_POST
def add_footnote(request: MemberRequest, edition: Edition, chunk_id: int) -> HttpResponse:
    chunk, form = (
        get_object_or_404(edition.chunks, pk=chunk_id),
        FootnoteForm(request.POST, prefix="footnote"),
    )
    if form.is_valid():
        with errors_shown_in(form):
            footnotes.add(chunk, by=request.user, **form.cleaned_data)
            return _announce(_editor(request, chunk), request, chunk)
    return _editor(request, chunk, form=form, footnote_form=form)


@edition_view(LINGUISTS)
@require_POST
def remove_footnote(request: MemberRequest, edition: Edition, footnote_id: int) -> HttpResponse:
    footnote = get_object_or_404(Footnote, pk=footnote_id, chunk__edition=edition)
    footnotes.remove(footnote)
    return _announce(_editor(request, footnote.chunk), request, footnote.chunk)


@edition_view(LINGUISTS)
def candidates(request: MemberRequest, edition: Edition, chunk_id: int) -> HttpResponse:
    """Lists the candidates. A POST asks a model for another."""
    chunk = get_object_or_404(edition.chunks, pk=chunk_id)
    models = retranslating.models_for(edition, request.role in MANAGERS)
    form = RetranslationForm(models, request.POST or None)
    if form.is_valid():
        with errors_shown_in(form):
            retranslating.request(chunk, by=request.user, **form.cleaned_data)
    context = {
        "chunk": chunk,
        "candidates": chunk.candidates.select_related("draft", "request__model").order_by("pk"),
        "failures": chunk.failures.select_related("model"),
        "is_pending": retranslating.pending(chunk).exists(),
        "form": form if models else None,
    }
    return render(request, "glossary/candidates.html", context)


def _change(
    request: MemberRequest, chunk: Chunk, form: BaseForm, operation: Callable[..., None]
) -> HttpResponse:
    if form.is_valid():
        with errors_shown_in(form):
            operation(**form.cleaned_data)
            return _changed(request, chunk)
    return (_editor if "text" in request.POST else _draw)(request, chunk, form=form)


def _changed(request: MemberRequest, chunk: Chunk) -> HttpResponse:
    return _announce(_draw(request, chunk), request, chunk)


def _announce(response: HttpResponse, request: MemberRequest, chunk: Chunk) -> HttpResponse:
    """Tell the page around a passage that it has changed."""
    chunk.refresh_from_db(fields=["head"])
    state = request.edition.chapters.get(chapter=chunk.chapter_id)
    news = {"revision": chunk.head_id, "version": state.version}
    return trigger_client_event(response, "passageChanged", news, after="swap")


def _editor(request: MemberRequest, chunk: Chunk, **context: Any) -> HttpResponse:
    """The editor, still holding whatever had been typed into it."""
    typed, history = request.POST.get("text"), reading.history(chunk)
    return _draw(request, chunk, is_editing=True, typed=typed, history=history, **context)


def _draw(request: MemberRequest, chunk: Chunk, **context: Any) -> HttpResponse:
    [row] = reading.rows(request.edition, [chunk.pk])
    return render(request, "glossary/passage.html", {"row": row, **context})
