"""The pages that annotators see. Nothing that they render may name a system."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from translation.access import MEMBERS, MemberRequest, edition_view
from translation.evaluation import sheets
from translation.evaluation.forms.sheets import SheetForm
from translation.evaluation.models import Passage
from translation.evaluation.sheets import Assignment
from translation.models import Edition


@edition_view(MEMBERS)
def rate(request: MemberRequest, edition: Edition) -> HttpResponse:
    """Go on with the first assignment that has work left, or else with open rating."""
    assignments = sheets.assignments(edition, request.user, request.role)
    current = next(a for a in assignments if a.is_endless or a.passages_left().exists())
    return _show(request, assignments, current, current.next_passage())


@edition_view(MEMBERS)
def sheet(
    request: MemberRequest,
    edition: Edition,
    campaign_id: int,
    number: int | None = None,
    is_review: bool = False,
) -> HttpResponse:
    assignments = sheets.assignments(edition, request.user, request.role)
    current = {(a.campaign.pk, a.is_review): a for a in assignments}.get((campaign_id, is_review))
    if current is None:
        raise Http404
    if number is None:
        return _show(request, assignments, current, current.next_passage())
    passage = get_object_or_404(current.passages(), number=number)
    form = SheetForm(current, passage, request.POST or None)
    if form.is_valid():
        sheets.record(form.ratings())
        return redirect(current.url())
    return _show(request, assignments, current, passage, form)


def _show(
    request: MemberRequest,
    assignments: list[Assignment],
    current: Assignment,
    passage: Passage | None,
    form: SheetForm | None = None,
) -> HttpResponse:
    left = {assignment: assignment.passages_left().count() for assignment in assignments}
    numbers = list(current.passages().values_list("number", flat=True))
    here = numbers.index(passage.number) if passage else len(numbers)
    context: dict[str, Any] = {
        "assignments": left.items(),
        "has_work": any(count for each, count in left.items() if not each.is_endless),
        "current": current,
        "total": len(numbers),
        "rated": len(numbers) - left[current],
        "previous": here and current.url(numbers[here - 1]),
        "following": here + 1 < len(numbers) and current.url(numbers[here + 1]),
    }
    if passage:
        context["passage"], context["action"] = passage, current.url(passage.number)
        context["form"] = form or SheetForm(current, passage)
    return render(request, "evaluation/rate.html", context)
