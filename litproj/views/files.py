from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from litproj import pipeline, uploads
from litproj.upload_forms import EditionForm, FilesForm, NovelForm
from translation import importing
from translation.access import MANAGERS, MemberRequest, UserRequest, edition_view, may_add_novels
from translation.forms import errors_shown_in
from translation.models import Edition


def new_novel(request: UserRequest) -> HttpResponse:
    if not may_add_novels(request.user):
        raise PermissionDenied
    form = NovelForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with errors_shown_in(form), transaction.atomic():
            data = form.cleaned_data
            edition = uploads.open_novel(
                request.user, data["title"], data["language"], data["line_aligned"]
            )
            return _receive(request, edition, form)
    return render(request, "litproj/new_novel.html", {"form": form})


@edition_view(MANAGERS)
def add_files(request: MemberRequest, edition: Edition) -> HttpResponse:
    form = FilesForm(request.POST, request.FILES) if request.method == "POST" else FilesForm()
    if form.is_valid():
        with errors_shown_in(form):
            return _receive(request, edition, form)
    length = Count("chapters", filter=Q(chapters__chapter__number__gt=0))
    context = {
        "form": form,
        "edition_form": EditionForm(),
        "drafts": edition.drafts.annotate(length=length).order_by("is_reference", "rank"),
    }
    return render(request, "litproj/files.html", context)


@edition_view(MANAGERS)
@require_POST
def add_edition(request: MemberRequest, edition: Edition) -> HttpResponse:
    form = EditionForm(request.POST)
    if form.is_valid():
        edition = importing.add_edition(edition.novel, form.cleaned_data["language"])
        pipeline.start(edition, by=request.user)
    return redirect(edition)


def _receive(request: UserRequest, edition: Edition, form: FilesForm) -> HttpResponse:
    messages.success(request, " ".join(uploads.receive(edition, request.user, **form.uploads)))
    return redirect(edition)
