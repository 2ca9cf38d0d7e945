from io import BytesIO

from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from litproj import delivery
from litproj.delivery import Download, Readiness
from litproj.export_forms import ImprintForm, OrderForm
from translation.access import LINGUISTS, MANAGERS, MemberRequest, edition_view
from translation.formats.glossaries.writer import FORMATS as GLOSSARY_FORMATS
from translation.formats.writers import FORMATS
from translation.forms import errors_shown_in
from translation.models import Edition
from translation.prose import list_chapters

DELIVERIES_SHOWN = 6
FIRST_CHOICE = {"format": "epub", "chapters": "all"}


@edition_view(MANAGERS)
def export(request: MemberRequest, edition: Edition) -> HttpResponse:
    return _page(request, edition, OrderForm(edition, request.GET or FIRST_CHOICE))


@edition_view(MANAGERS)
@require_GET  # A link checker's HEAD must not count as a delivery.
def export_novel(request: MemberRequest, edition: Edition) -> HttpResponseBase:
    form = OrderForm(edition, request.GET)
    if form.is_valid():
        with errors_shown_in(form), delivery.delivering(edition, form.order, request.user) as file:
            return attachment(file)
    return _page(request, edition, form)


@edition_view(LINGUISTS)
def export_glossary(request: MemberRequest, edition: Edition) -> HttpResponseBase:
    format = request.GET.get("format", "csv")
    if format not in GLOSSARY_FORMATS:
        raise Http404
    return attachment(delivery.glossary_file(edition, format, everything="all" in request.GET))


@edition_view(MANAGERS)
@require_POST
def save_imprint(request: MemberRequest, edition: Edition) -> HttpResponse:
    form = ImprintForm(request.POST, request.FILES, instance=delivery.imprint_of(edition))
    if not form.is_valid():
        return _page(request, edition, OrderForm(edition, FIRST_CHOICE), form)
    form.save()
    messages.success(request, "The book's details were saved.")
    return redirect(edition.url("export"))


@edition_view(MANAGERS)
def cover(request: MemberRequest, edition: Edition) -> HttpResponse:
    image = delivery.imprint_of(edition).image
    if image is None:
        raise Http404
    return HttpResponse(image.data, content_type=image.media_type)


def attachment(file: Download) -> FileResponse:
    return FileResponse(
        BytesIO(file.data), as_attachment=True, filename=file.name, content_type=file.media_type
    )


def _page(
    request: MemberRequest, edition: Edition, form: OrderForm, imprint: ImprintForm | None = None
) -> HttpResponse:
    form.is_valid()
    readiness = Readiness.of(edition, form.order)
    context = {
        "form": form,
        "formats": FORMATS,
        "readiness": readiness,
        "chosen": list_chapters(readiness.numbers),
        "untranslated": list_chapters(readiness.untranslated),
    }
    if request.htmx:
        return render(request, "litproj/export.html#readiness", context)
    context |= {
        "imprint_form": imprint or ImprintForm(instance=delivery.imprint_of(edition)),
        "glossary_formats": GLOSSARY_FORMATS,
        "deliveries": edition.deliveries.select_related("author").order_by("-pk")[
            :DELIVERIES_SHOWN
        ],
    }
    return render(request, "litproj/export.html", context)
