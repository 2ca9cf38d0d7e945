from django.http import HttpResponse
from django.shortcuts import redirect, render

from glossary.decisions import clashes, unmatched
from litproj import delivery
from litproj.board import Board
from litproj.report import report
from litproj.views.runs import run_context
from translation.access import LINGUISTS, MEMBERS, MemberRequest, edition_view
from translation.evaluation.results import results
from translation.models import Edition
from translation.prose import list_chapters

DELIVERIES_SHOWN = 3
TERMS_SHOWN = 12


@edition_view(MEMBERS)
def dashboard(request: MemberRequest, edition: Edition) -> HttpResponse:
    if request.role not in LINGUISTS:
        return redirect(edition.url("rate"))
    figures = report(edition)
    deliveries = edition.deliveries.select_related("author").order_by("-pk")
    context = {
        **run_context(edition),
        "report": figures,
        "clashes": clashes(edition)[:TERMS_SHOWN] if figures.clashes else [],
        "unmatched": unmatched(edition).order_by("-required", "pk")[:TERMS_SHOWN],
        "untranslated": list_chapters(figures.untranslated_chapters),
        "has_outstanding_work": delivery.has_outstanding_work(edition),
        "drafts": list(edition.drafts.all()),
        "ratings": results(edition),
        "groups": Board(edition, request.user).counts(),
        "deliveries": deliveries[:DELIVERIES_SHOWN],
    }
    return render(request, "litproj/dashboard.html", context)
