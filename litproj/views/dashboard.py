from io import BytesIO

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from glossary import exchange
from glossary.decisions import clashes
from litproj import delivery
from litproj.report import report
from litproj.views.runs import run_context
from translation.access import LINGUISTS, MANAGERS, MEMBERS, MemberRequest, edition_view
from translation.errors import InputError
from translation.evaluation.results import results
from translation.exporting import FINAL
from translation.models import Chapter, Edition
from translation.prose import list_chapters

CHAPTERS_A_PAGE = 12
CLASHES_SHOWN = 12


@edition_view(MEMBERS)
def dashboard(request: MemberRequest, edition: Edition) -> HttpResponse:
    if request.role not in LINGUISTS:
        return redirect(edition.url("rate"))
    figures = report(edition)
    chapters = edition.novel.chapters.exclude(number=Chapter.FRONT_MATTER).defer("text")
    context = {
        **run_context(edition),
        "report": figures,
        "clashes": clashes(edition)[:CLASHES_SHOWN] if figures.clashes else [],
        "untranslated": list_chapters(figures.untranslated_chapters),
        "has_outstanding_work": delivery.has_outstanding_work(edition),
        "drafts": list(edition.drafts.all()),
        "ratings": results(edition),
        "chapters": Paginator(chapters, CHAPTERS_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "litproj/dashboard.html", context)


@edition_view(MANAGERS)
def export_novel(request: MemberRequest, edition: Edition) -> HttpResponseBase:
    which = request.GET.get("text", FINAL)
    try:
        text = delivery.novel_text(edition, which, allow_incomplete="incomplete" in request.GET)
    except InputError as error:
        messages.error(request, str(error))
        return redirect(edition)
    return _download(edition, f"{which}.txt", text.encode(), "text/plain")


@edition_view(LINGUISTS)
def export_glossary(request: MemberRequest, edition: Edition) -> HttpResponseBase:
    data = exchange.export_glossary(edition, everything="all" in request.GET)
    return _download(edition, "glossary.csv", data, "text/csv")


def _download(edition: Edition, name: str, data: bytes, media_type: str) -> FileResponse:
    return FileResponse(
        BytesIO(data),
        as_attachment=True,
        filename=f"{edition.novel.slug}-{edition.language}-{name}",
        content_type=f"{media_type}; charset=utf-8",
    )
