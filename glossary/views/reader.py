"""Pages that list passages: a chapter, the flags, and doubtful pronouns."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from glossary import reading
from glossary.mentions import flags
from glossary.pronouns import suspects
from glossary.views.workspace import find_entry
from translation import workflow
from translation.access import LINGUISTS, MemberRequest, edition_view, number_in
from translation.errors import InputError
from translation.models import Chapter, Chunk, Edition, Revision

PASSAGES_A_PAGE = 80
SUSPECTS_A_PAGE = 20


@edition_view(LINGUISTS)
def chapter(request: MemberRequest, edition: Edition, number: int) -> HttpResponse:
    states = edition.chapters.select_related("chapter", "approver").defer("chapter__text")
    state = get_object_or_404(states, chapter__number=number)
    chunks = edition.chunks.filter(chapter=state.chapter_id)
    wanted = chunks.filter(pk=number_in(request.GET, "passage")).first()
    page = wanted.position // PASSAGES_A_PAGE + 1 if wanted else request.GET.get("page")
    chapters = edition.novel.chapters.defer("text")
    previous = chapters.filter(number=number - 1)
    if number - 1 == Chapter.FRONT_MATTER:
        previous = previous.filter(chunks__edition=edition)
    context = {
        **_listing(edition, _in_order(chunks), PASSAGES_A_PAGE, page),
        "state": state,
        "chapter": state.chapter,
        "previous": previous.first(),
        "next": chapters.filter(number=number + 1).first(),
    }
    return render(request, "glossary/chapter.html", context)


@edition_view(LINGUISTS)
@require_POST
def approve(request: MemberRequest, edition: Edition, number: int) -> HttpResponse:
    state = get_object_or_404(edition.chapters, chapter__number=number)
    try:
        if "withdraw" in request.POST:
            workflow.withdraw_approval(state)
        else:
            workflow.approve(state, number_in(request.POST, "version"), request.user)
    except InputError as error:
        messages.error(request, str(error))
    return redirect(edition.url("chapter", number))


@edition_view(LINGUISTS)
def flagged(request: MemberRequest, edition: Edition) -> HttpResponse:
    return _queue(request, edition, Chunk.objects.filter(pk__in=flags(edition).values("chunk")))


@edition_view(LINGUISTS)
def failed_checks(request: MemberRequest, edition: Edition) -> HttpResponse:
    return _queue(request, edition, edition.chunks.exclude(problem=""))


@edition_view(LINGUISTS)
def pronouns(request: MemberRequest, edition: Edition, entry_id: int) -> HttpResponse:
    entry = find_entry(request, entry_id)
    ids = suspects(entry) if entry.term.gender else []
    context = _listing(edition, ids, SUSPECTS_A_PAGE, request.GET.get("page"))
    return render(request, "glossary/pronouns.html", {**context, "entry": entry})


def _in_order(chunks: QuerySet[Chunk]) -> QuerySet[Chunk, int]:
    return chunks.order_by("chapter_id", "position").values_list("pk", flat=True)


def _listing(
    edition: Edition, ids: QuerySet[Chunk, int] | Sequence[int], size: int, page: int | str | None
) -> dict[str, Any]:
    shown = Paginator(ids, size).get_page(page)
    return {"passages": shown, "rows": reading.rows(edition, shown)}


def _queue(request: MemberRequest, edition: Edition, chunks: QuerySet[Chunk]) -> HttpResponse:
    """One passage at a time. Once it is settled, the same page number holds the next."""
    own = Revision.objects.filter(chunk__edition=edition, author=request.user)
    context = {
        **_listing(edition, _in_order(chunks), 1, request.GET.get("page")),
        "flagged": flags(edition).count(),
        "failed_checks": edition.chunks.exclude(problem="").count(),
        "just_made": (made := own.filter(pk=number_in(request.GET, "made")).first()),
        "replaced": made and made.chunk.revisions.filter(number=made.number - 1).first(),
    }
    return render(request, "glossary/flags.html", context)
