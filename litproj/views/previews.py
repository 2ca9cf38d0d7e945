"""The pages between uploading files and importing them."""

from collections import Counter
from functools import wraps
from itertools import accumulate
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from glossary.comparison import Verdict
from litproj.models import Preview, PreviewChapter
from litproj.previews import corrections, staging
from litproj.previews.findings import Findings
from litproj.upload_forms import OverruleForm, PairForm, SplitForm
from litproj.validation import validated
from translation.access import ARCHIVED, MemberRequest, View, may_add_novels, number_in, role_in
from translation.errors import InputError
from translation.importing import AnotherBook
from translation.models import Role
from translation.text.headings import parse_heading
from translation.text.lines import split_lines

ROWS_A_PAGE = 100
PARAGRAPHS_A_PAGE = 500


def preview_view(view: View) -> View:
    """Hand a view the user's own preview, while they may still import it. Show input errors."""

    @wraps(view)
    def check(request: MemberRequest, preview_id: UUID, **kwargs: Any) -> HttpResponseBase:
        preview = get_object_or_404(request.user.previews, pk=preview_id)
        if edition := preview.edition:
            if role_in(edition.novel, request.user) != Role.MANAGER:
                raise Http404
            request.edition, request.role = edition, Role.MANAGER
            if edition.novel.is_archived:
                raise PermissionDenied(ARCHIVED)
        elif not may_add_novels(request.user):
            raise PermissionDenied
        try:
            return view(request, preview, **kwargs)
        except InputError as error:
            messages.error(request, str(error))
            return _back(request, preview)

    return check


@preview_view
def show(request: MemberRequest, preview: Preview) -> HttpResponse:
    findings = Findings(preview)
    tables = [findings.table(text) for text in findings.texts]
    order = list(Verdict)
    compared = sorted(findings.glossary(), key=lambda item: order.index(item.verdict))
    shown = next((t for t in tables if t.text.pk == number_in(request.GET, "text")), None)
    if shown is None and tables and not (compared and "glossary" in request.GET):
        shown = tables[0]
    rows: list[Any] = compared if shown is None else shown.lines
    if shown and "attention" in request.GET:
        rows = shown.to_check or rows
    context = {
        "preview": preview,
        "tables": tables,
        "shown": shown,
        "verdicts": list(Counter(item.verdict.value for item in compared).items()),
        "pages": Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "litproj/preview.html", context)


@preview_view
@require_POST
def confirm(request: MemberRequest, preview: Preview) -> HttpResponse:
    try:
        edition, results = staging.confirm(preview, is_vouched_for="vouch" in request.POST)
    except InputError as error:
        if not isinstance(error.__cause__, AnotherBook):
            raise
        messages.error(request, str(error))
        return redirect(f"{preview.get_absolute_url()}?doubted")
    messages.success(request, " ".join(results))
    return redirect(edition)


@preview_view
@require_POST
def discard(request: MemberRequest, preview: Preview) -> HttpResponse:
    preview.delete()
    return redirect(preview.edition.url("files") if preview.edition else "novels")


@preview_view
def split(request: MemberRequest, preview: Preview, row_id: int) -> HttpResponse:
    row = _row(preview, row_id)
    if request.method == "POST":
        corrections.split(row, **validated(SplitForm(request.POST)).cleaned_data)
        return _back(request, preview, row)
    lines = split_lines(row.text)
    paragraphs = list(zip(accumulate(map(len, lines), initial=0), lines, strict=False))
    page = Paginator(paragraphs, PARAGRAPHS_A_PAGE).get_page(request.GET.get("part"))
    context = {
        "preview": preview,
        "row": row,
        "pages": page,
        "paragraphs": [(offset, line, parse_heading(line)) for offset, line in page],
    }
    return render(request, "litproj/preview_split.html", context)


@preview_view
@require_POST
def join(request: MemberRequest, preview: Preview, row_id: int) -> HttpResponse:
    return _back(request, preview, corrections.join(_row(preview, row_id)))


@preview_view
@require_POST
def drop(request: MemberRequest, preview: Preview, row_id: int) -> HttpResponse:
    corrections.set_dropped(row := _row(preview, row_id), "keep" not in request.POST)
    return _back(request, preview, row)


@preview_view
@require_POST
def pair(request: MemberRequest, preview: Preview, row_id: int) -> HttpResponse:
    corrections.pair(row := _row(preview, row_id), **validated(PairForm(request.POST)).cleaned_data)
    return _back(request, preview, row)


@preview_view
@require_POST
def overrule(request: MemberRequest, preview: Preview) -> HttpResponse:
    corrections.overrule(preview, **validated(OverruleForm(request.POST)).cleaned_data)
    return _back(request, preview)


def _row(preview: Preview, row_id: int) -> PreviewChapter:
    return get_object_or_404(PreviewChapter, pk=row_id, owner__preview=preview)


def _back(
    request: MemberRequest, preview: Preview, row: PreviewChapter | None = None
) -> HttpResponse:
    place = f"#row-{row.pk}" if row else ""
    return redirect(f"{preview.get_absolute_url()}?{request.GET.urlencode()}{place}")
