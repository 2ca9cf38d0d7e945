from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from translation.access import MANAGERS, MemberRequest, edition_view
from translation.correcting import correct_chapter
from translation.forms import CorrectionForm, errors_shown_in
from translation.jobs import runs
from translation.locks import exclusive
from translation.models import Edition
from translation.prose import counted


@edition_view(MANAGERS)
@exclusive
def correct(request: MemberRequest, edition: Edition, number: int) -> HttpResponse:
    chapter = get_object_or_404(edition.novel.chapters.exclude(text=""), number=number)
    form = CorrectionForm(request.POST or None, initial={"text": chapter.text})
    if form.is_valid():
        with errors_shown_in(form):
            changed = correct_chapter(chapter, form.cleaned_data["text"])
            for affected in edition.novel.editions.all() if changed else ():
                runs.start(affected, ["extract", "proofread"], by=request.user)
            messages.success(request, f"The Chinese changed in {counted(changed, 'passage')}.")
            return redirect(edition.url("chapter", number))
    return render(request, "translation/correct.html", {"form": form, "chapter": chapter})
