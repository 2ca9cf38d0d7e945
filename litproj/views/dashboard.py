from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render

from glossary.decisions import clashes
from litproj import delivery
from litproj.report import report
from litproj.views.runs import run_context
from translation.access import LINGUISTS, MEMBERS, MemberRequest, edition_view
from translation.evaluation.results import results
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
