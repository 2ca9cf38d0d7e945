"""One page of everything that is known about an edition's quality."""

from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from litproj.report import report
from translation.access import LINGUISTS, MemberRequest, edition_view
from translation.evaluation import verdicts
from translation.evaluation.curves import curves
from translation.evaluation.models import Rating
from translation.evaluation.results import campaign_results
from translation.evaluation.scoreboard import scoreboard
from translation.models import Edition

STYLESHEETS = ["litproj/base.css", "evaluation/quality.css"]
REASONS_SHOWN = 4


@edition_view(LINGUISTS)
def quality(request: MemberRequest, edition: Edition) -> HttpResponse:
    return render(request, "litproj/quality/page.html", _findings(request, edition))


@edition_view(LINGUISTS)
def download(request: MemberRequest, edition: Edition) -> HttpResponse:
    """The same report, as a file that needs no other."""
    styles = "".join(Path(str(finders.find(name))).read_text("utf-8") for name in STYLESHEETS)
    context = {**_findings(request, edition), "styles": styles}
    response = render(request, "litproj/quality/file.html", context)
    name = edition.file_name("quality.html")
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response


def _findings(request: MemberRequest, edition: Edition) -> dict[str, Any]:
    """The ratings are those of the campaign that is asked for, or else of the latest."""
    has_ratings = Exists(Rating.objects.filter(item__passage__campaign=OuterRef("pk")))
    campaigns = list(edition.campaigns.filter(has_ratings).order_by("is_standing", "-pk"))
    wanted = request.GET.get("campaign")
    campaign = max(campaigns, key=lambda campaign: str(campaign.pk) == wanted, default=None)
    results, judged = campaign_results(campaign) if campaign else None, None
    if sittings := verdicts.sittings(edition):
        sitting = verdicts.chosen(sittings, str(campaign.pk) if campaign else "")
        judged = verdicts.verdicts(*sitting, rated=results)
    return {
        "report": report(edition),
        "campaigns": campaigns,
        "results": results,
        "verdicts": judged,
        "reasons": judged and judged.comparisons().exclude(overall=0)[:REASONS_SHOWN],
        "scoreboard": scoreboard(edition),
        "curves": curves(edition),
    }
