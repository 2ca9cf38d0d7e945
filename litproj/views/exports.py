from io import BytesIO

from django.contrib import messages
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from glossary import exchange
from litproj import delivery
from litproj.report import report
from translation.access import LINGUISTS, MANAGERS, MemberRequest, edition_view
from translation.errors import InputError
from translation.exporting import FINAL
from translation.models import Edition


@edition_view(MANAGERS)
def export(request: MemberRequest, edition: Edition) -> HttpResponse:
    return render(request, "litproj/export.html", {"report": report(edition)})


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
