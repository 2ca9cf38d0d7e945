from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from litproj.board import Board
from translation import workflow
from translation.access import LINGUISTS, MANAGERS, MemberRequest, edition_view
from translation.forms import AssignmentForm
from translation.models import Edition
from translation.prose import counted

CHAPTERS_A_PAGE = 50


@edition_view(LINGUISTS)
def chapters(request: MemberRequest, edition: Edition) -> HttpResponse:
    return _draw(request, AssignmentForm(edition))


@edition_view(MANAGERS)
@require_POST
def assign(request: MemberRequest, edition: Edition) -> HttpResponse:
    form = AssignmentForm(edition, request.POST)
    if not form.is_valid():
        return _draw(request, form)
    count, user = workflow.assign(edition, **form.cleaned_data), form.cleaned_data["user"]
    messages.success(request, f"{counted(count, 'chapter')} assigned to {user or 'nobody'}.")
    return redirect(edition.url("chapters"))


def _draw(request: MemberRequest, form: AssignmentForm) -> HttpResponse:
    board, group = Board(request.edition, request.user), request.GET.get("show", "all")
    page = Paginator(board.listing(group), CHAPTERS_A_PAGE).get_page(request.GET.get("page"))
    rows = [
        (state, state.chapter_id in board.untranslated, board.flagged.get(state.chapter_id))
        for state in page
    ]
    context = {"groups": board.counts(), "group": group, "chapters": page, "rows": rows}
    return render(request, "litproj/chapters.html", {**context, "form": form})
