from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from glossary import reading
from glossary.forms import EditForm, SettleForm
from glossary.mentions import flags
from glossary.proofreading import editing
from translation.access import LINGUISTS, MemberRequest, edition_view
from translation.forms import errors_shown_in
from translation.models import Chapter, Chunk, Edition

PASSAGES_A_PAGE = 100
FLAGGED_A_PAGE = 20


@edition_view(LINGUISTS)
def chapter(request: MemberRequest, edition: Edition, number: int) -> HttpResponse:
    chapters = edition.novel.chapters.defer("text")
    shown = get_object_or_404(chapters, number=number)
    chunks = edition.chunks.filter(chapter=shown)
    page = request.GET.get("page")
    if (wanted := request.GET.get("passage", "")).isdecimal():
        position = chunks.filter(pk=wanted).values_list("position", flat=True).first()
        page = str((position or 0) // PASSAGES_A_PAGE + 1)
    previous = chapters.filter(number=number - 1)
    if number - 1 == Chapter.FRONT_MATTER:
        previous = previous.filter(chunks__edition=edition)
    context = {
        **_listing(edition, chunks, PASSAGES_A_PAGE, page),
        "chapter": shown,
        "previous": previous.first(),
        "next": chapters.filter(number=number + 1).first(),
    }
    return render(request, "glossary/chapter.html", context)


@edition_view(LINGUISTS)
def flagged(request: MemberRequest, edition: Edition) -> HttpResponse:
    return _queue(request, edition, Chunk.objects.filter(pk__in=flags(edition).values("chunk")))


@edition_view(LINGUISTS)
def failed_checks(request: MemberRequest, edition: Edition) -> HttpResponse:
    return _queue(request, edition, edition.chunks.exclude(problem=""))


@edition_view(LINGUISTS)
def passage(request: MemberRequest, edition: Edition, chunk_id: int) -> HttpResponse:
    return _passage(request, edition, get_object_or_404(edition.chunks, pk=chunk_id))


@edition_view(LINGUISTS)
def edit(request: MemberRequest, edition: Edition, chunk_id: int) -> HttpResponse:
    chunk = get_object_or_404(edition.chunks, pk=chunk_id)
    form = EditForm(request.POST or None, initial={"text": chunk.text.strip()})
    if form.is_valid():
        with errors_shown_in(form):
            editing.reword(edition, chunk.pk, by=request.user, **form.cleaned_data)
            return _passage(request, edition, chunk)
    return _passage(
        request,
        edition,
        chunk,
        form=form,
        is_editing=True,
        candidates=chunk.candidates.select_related("draft").order_by("draft__rank"),
        revisions=chunk.revisions.select_related("author").order_by("-number"),
        failures=chunk.failures.select_related("model"),
    )


@edition_view(LINGUISTS)
@require_POST
def settle(request: MemberRequest, edition: Edition, chunk_id: int) -> HttpResponse:
    chunk, form = get_object_or_404(edition.chunks, pk=chunk_id), SettleForm(request.POST)
    if form.is_valid():
        with errors_shown_in(form):
            data = form.cleaned_data
            if data["start"] is None:
                editing.dismiss_problem(edition, chunk.pk, data["seen"], request.user)
            else:
                editing.settle_flag(edition, chunk.pk, by=request.user, **data)
    return _passage(request, edition, chunk, form=form)


def _listing(
    edition: Edition, chunks: QuerySet[Chunk], size: int, page: str | None
) -> dict[str, Any]:
    ids = chunks.order_by("chapter_id", "position").values_list("pk", flat=True)
    shown = Paginator(ids, size).get_page(page)
    return {"passages": shown, "rows": reading.rows(edition, shown)}


def _queue(request: MemberRequest, edition: Edition, chunks: QuerySet[Chunk]) -> HttpResponse:
    context = {
        **_listing(edition, chunks, FLAGGED_A_PAGE, request.GET.get("page")),
        "flagged": flags(edition).count(),
        "failed_checks": edition.chunks.exclude(problem="").count(),
    }
    return render(request, "glossary/flags.html", context)


def _passage(
    request: MemberRequest, edition: Edition, chunk: Chunk, **context: Any
) -> HttpResponse:
    [row] = reading.rows(edition, [chunk.pk])
    return render(request, "glossary/passage.html", {"row": row, **context})
