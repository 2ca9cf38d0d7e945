from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from translation.access import MEMBERS, MemberRequest, edition_view
from translation.evaluation import sheets
from translation.evaluation.models import Lqr, Rating
from translation.models import Edition, Revision


class SheetForm(forms.Form):
    def __init__(self, items: dict[str, sheets.Item], data: Any = None) -> None:
        super().__init__(data)
        for key, item in items.items():
            self.fields[key] = forms.TypedChoiceField(
                label=item.text, choices=Lqr.choices, coerce=int, widget=forms.RadioSelect
            )


@edition_view(MEMBERS)
def rate(request: MemberRequest, edition: Edition) -> HttpResponse:
    rated = Rating.objects.filter(annotator=request.user, chunk__edition=edition)
    context: dict[str, Any] = {"rated": rated.values("chunk").distinct().count()}
    if revision := _revision(request, edition):
        form = SheetForm(sheets.items(revision, request.user), request.POST or None)
        if form.is_valid():
            sheets.record(revision, request.user, form.cleaned_data)
            return redirect(request.path)
        chunk = revision.chunk
        before = edition.chunks.filter(chapter=chunk.chapter_id, position=chunk.position - 1)
        context |= {"form": form, "revision": revision, "before": before.first()}
    return render(request, "evaluation/rate.html", context)


def _revision(request: MemberRequest, edition: Edition) -> Revision | None:
    """The revision that was on the annotator's screen, or else the next one to show."""
    if request.method != "POST":
        chunk = sheets.next_chunk(edition, request.user)
        return chunk.head if chunk else None
    if not (seen := request.POST.get("revision", "")).isdecimal():
        raise Http404
    return get_object_or_404(Revision, pk=seen, chunk__edition=edition)
