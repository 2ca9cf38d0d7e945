"""Where a manager sets campaigns up, follows them and acts on their results."""

from io import BytesIO
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from translation.access import MANAGERS, MemberRequest, edition_view
from translation.errors import InputError, blaming
from translation.evaluation import exchange, sheets
from translation.evaluation.campaigns import launch
from translation.evaluation.forms.campaigns import (
    CampaignForm,
    OutsideRatingsForm,
    PeopleForm,
    RatingsFileForm,
)
from translation.evaluation.models import Campaign
from translation.evaluation.results import campaign_results
from translation.formats.spreadsheet import write_csv, write_xlsx
from translation.forms import errors_shown_in
from translation.locks import locked
from translation.merging import make_lead
from translation.models import Edition
from translation.prose import counted
from translation.reworking import reworking

REMARKS_A_PAGE = 10
SHEETS = {"ratings": exchange.rating_rows, "blank": exchange.blank_rows}
WRITERS = {"csv": write_csv, "xlsx": write_xlsx}


@edition_view(MANAGERS)
def campaigns(request: MemberRequest, edition: Edition) -> HttpResponse:
    """Lists the campaigns, and takes in ratings that were collected elsewhere as a new one."""
    form = OutsideRatingsForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        name = form.cleaned_data["file"].name
        campaign = Campaign(edition=edition, name=name[:80], scale=form.cleaned_data["scale"])
        with errors_shown_in(form), blaming(name):
            count = exchange.import_campaign(campaign, form.rows())
            messages.success(request, f"Imported {counted(count, 'rating')}.")
            return redirect(campaign)
    listed = edition.campaigns.annotate(
        size=Count("passages", distinct=True), ratings=Count("passages__items__ratings")
    )
    context = {"form": form, "campaigns": listed.exclude(size=0).order_by("-pk")}
    return render(request, "evaluation/campaigns.html", context)


@edition_view(MANAGERS)
def new_campaign(request: MemberRequest, edition: Edition) -> HttpResponse:
    form = CampaignForm(Campaign(edition=edition), request.POST or None)
    if form.is_valid():
        with errors_shown_in(form), locked(edition):
            launch(form.instance, form.cleaned_data["systems"], form.cleaned_data["size"])
            return redirect(form.save())
    return render(request, "evaluation/new_campaign.html", {"form": form})


@edition_view(MANAGERS)
def campaign(request: MemberRequest, edition: Edition, campaign_id: int) -> HttpResponse:
    """Shows the results so far, and changes who takes part."""
    found = _campaign(edition, campaign_id)
    form = PeopleForm(found, request.POST or None)
    if form.is_valid():
        messages.success(request, "Saved.")
        return redirect(form.save())
    return _show(request, found, people_form=form)


@edition_view(MANAGERS)
def remarks(request: MemberRequest, edition: Edition, campaign_id: int) -> HttpResponse:
    found = _campaign(edition, campaign_id)
    items = Paginator(sheets.remarked(found), REMARKS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "evaluation/remarks.html", {"campaign": found, "items": items})


@edition_view(MANAGERS)
@require_POST
def import_ratings(request: MemberRequest, edition: Edition, campaign_id: int) -> HttpResponse:
    found, form = _campaign(edition, campaign_id), RatingsFileForm(request.POST, request.FILES)
    if form.is_valid():
        with errors_shown_in(form), blaming(form.cleaned_data["file"].name):
            count = exchange.add_ratings(found, form.rows())
            messages.success(request, f"Imported {counted(count, 'rating')}.")
            return redirect(found)
    return _show(request, found, file_form=form)


@edition_view(MANAGERS)
def export(
    request: MemberRequest, edition: Edition, campaign_id: int, sheet: str, suffix: str
) -> FileResponse:
    if sheet not in SHEETS or suffix not in WRITERS:
        raise Http404
    found = _campaign(edition, campaign_id)
    data = WRITERS[suffix](SHEETS[sheet](found))
    name = edition.file_name(f"{slugify(found.blind_name)}-{sheet}.{suffix}")
    return FileResponse(BytesIO(data), as_attachment=True, filename=name)


@edition_view(MANAGERS)
@require_POST
def set_closed(
    request: MemberRequest, edition: Edition, campaign_id: int, is_closed: bool
) -> HttpResponse:
    found = get_object_or_404(
        edition.campaigns.exclude(seed=None), pk=campaign_id, is_standing=False
    )
    found.is_closed = is_closed
    found.save(update_fields=["is_closed"])
    return redirect(found)


@edition_view(MANAGERS)
@require_POST
def delete(request: MemberRequest, edition: Edition, campaign_id: int) -> HttpResponse:
    """Undo an import. Ratings that were given here exist in no file, so they stay."""
    found = get_object_or_404(edition.campaigns, pk=campaign_id, seed=None)
    found.delete()
    messages.success(request, f"Deleted the ratings that came from {found.name}.")
    return redirect(edition.url("campaigns"))


@edition_view(MANAGERS)
@require_POST
def lead(request: MemberRequest, edition: Edition, draft_id: int) -> HttpResponse:
    draft = get_object_or_404(edition.drafts, pk=draft_id, is_reference=False)
    try:
        with reworking(edition, request.user):
            make_lead(draft)
        messages.success(request, f"{draft} is now the lead draft.")
    except InputError as error:
        messages.error(request, str(error))
    return redirect(edition)


def _campaign(edition: Edition, campaign_id: int) -> Campaign:
    return get_object_or_404(edition.campaigns, pk=campaign_id)


def _show(request: MemberRequest, found: Campaign, **forms: Any) -> HttpResponse:
    results = campaign_results(found)
    rated = {name: given.ratings for name, given in results.annotators.items()}
    context = {
        "campaign": found,
        "results": results,
        "size": found.passages.count(),
        "rated": {user.username: 0 for user in found.annotators.order_by("username")} | rated,
        "lead": request.edition.drafts.filter(is_reference=False).first(),
        "people_form": forms.get("people_form") or PeopleForm(found),
        "file_form": forms.get("file_form") or RatingsFileForm(),
    }
    return render(request, "evaluation/campaign.html", context)
