from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from litproj import pipeline, roundtrip, uploads
from litproj.models import Preview
from litproj.previews.staging import stage
from litproj.upload_forms import CopyForm, EditionForm, FilesForm, NovelForm, XliffForm
from translation import importing
from translation.access import MANAGERS, MemberRequest, UserRequest, edition_view, may_add_novels
from translation.errors import InputError
from translation.formats import xliff
from translation.forms import errors_shown_in
from translation.models import Edition

IMPORTS_SHOWN = 10


def new_novel(request: UserRequest) -> HttpResponse:
    if not may_add_novels(request.user):
        raise PermissionDenied
    form = NovelForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        details = {name: form.cleaned_data[name] for name in ("title", "language", "line_aligned")}
        with errors_shown_in(form):
            return redirect(stage(Preview(user=request.user, **details), form.parcel()))
    return render(request, "litproj/new_novel.html", {"form": form})


@edition_view(MANAGERS)
def add_files(request: MemberRequest, edition: Edition) -> HttpResponse:
    form = FilesForm(request.POST, request.FILES) if request.method == "POST" else FilesForm()
    if form.is_valid():
        preview = Preview(
            user=request.user,
            edition=edition,
            title=edition.novel.title,
            language=edition.language,
            line_aligned=edition.novel.line_aligned,
        )
        with errors_shown_in(form):
            return redirect(stage(preview, form.parcel()))
    return _files_page(request, edition, form=form)


@edition_view(MANAGERS)
@require_POST
def return_xliff(request: MemberRequest, edition: Edition) -> HttpResponse:
    form = XliffForm(request.POST, request.FILES)
    if form.is_valid():
        with errors_shown_in(form):
            data = form.cleaned_data["xliff"].read(xliff.MAX_BYTES + 1)
            result = roundtrip.import_xliff(edition, data, request.user)
            level = messages.WARNING if result.stale or result.refused else messages.SUCCESS
            messages.add_message(request, level, str(result))
            return redirect(edition.url("files"))
    return _files_page(request, edition, xliff_form=form)


@edition_view(MANAGERS)
@require_POST
def copy_terms(request: MemberRequest, edition: Edition) -> HttpResponse:
    form = CopyForm(edition, request.user, request.POST)
    if form.is_valid():
        with errors_shown_in(form):
            result = uploads.copy_glossary(form.cleaned_data["source"], edition, request.user)
            messages.success(request, str(result))
            return redirect(edition.url("files"))
    return _files_page(request, edition, copy_form=form)


@edition_view(MANAGERS)
@require_POST
def undo_glossary(request: MemberRequest, edition: Edition, import_id: int) -> HttpResponse:
    record = get_object_or_404(edition.glossary_imports, pk=import_id)
    try:
        uploads.undo_glossary(record, request.user)
        messages.success(request, f"The import of {record} was undone.")
    except InputError as error:
        messages.error(request, str(error))
    return redirect(edition.url("files"))


@edition_view(MANAGERS)
@require_POST
def add_edition(request: MemberRequest, edition: Edition) -> HttpResponse:
    form = EditionForm(request.POST)
    if form.is_valid():
        edition = importing.add_edition(edition.novel, form.cleaned_data["language"])
        pipeline.start(edition, by=request.user)
    return redirect(edition)


def _files_page(request: MemberRequest, edition: Edition, **bound: object) -> HttpResponse:
    length = Count("chapters", filter=Q(chapters__chapter__number__gt=0))
    imports = edition.glossary_imports.select_related("author").defer("changes").order_by("-pk")
    context = {
        "form": FilesForm(),
        "xliff_form": XliffForm(),
        "copy_form": CopyForm(edition, request.user),
        "edition_form": EditionForm.offer(edition.novel),
        "drafts": edition.drafts.annotate(length=length).order_by("is_reference", "rank"),
        "glossary_imports": imports[:IMPORTS_SHOWN],
    }
    return render(request, "litproj/files.html", context | bound)
