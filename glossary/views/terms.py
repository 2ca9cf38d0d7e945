"""The evidence for one term, and what people say about it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from glossary import concordance, decisions, followups, previews, pronouns
from glossary.forms import CommentForm, RenderingForm, RuleForm, TermForm
from glossary.views import workspace
from translation.access import LINGUISTS, MemberRequest, edition_view
from translation.forms import errors_shown_in
from translation.locks import locked
from translation.models import Edition
from translation.prose import counted

MENTIONS_A_PAGE = 8


@edition_view(LINGUISTS)
def mentions(request: MemberRequest, edition: Edition, entry_id: int) -> HttpResponse:
    entry = workspace.find_entry(request, entry_id)
    pair = entry.pairs.filter(rendering=request.GET.get("rendering")).first()
    ids = concordance.in_book(entry, pair.pk if pair else None).values_list("pk", flat=True)
    page = Paginator(ids, MENTIONS_A_PAGE).get_page(request.GET.get("page"))
    context = {"entry": entry, "pair": pair, "mentions": page, "lines": concordance.lines(page)}
    return render(request, "glossary/concordance.html", context)


@edition_view(LINGUISTS)
def preview(request: MemberRequest, edition: Edition, entry_id: int) -> HttpResponse:
    entry, form = workspace.find_entry(request, entry_id), RenderingForm(request.GET)
    rendering = form.cleaned_data["rendering"] if form.is_valid() else entry.suggestion
    context = {"entry": entry, "rendering": rendering}
    outlook = previews.preview(entry, rendering) if rendering else None
    return render(request, "glossary/preview.html", {**context, "preview": outlook})


@edition_view(LINGUISTS)
@require_POST
def set_rule(request: MemberRequest, edition: Edition, entry_id: int) -> HttpResponse:
    entry, form = workspace.find_entry(request, entry_id), RuleForm(request.POST)
    if form.is_valid():
        with errors_shown_in(form), locked(edition):
            decisions.set_rule(entry, **form.cleaned_data)
            followups.proofread(edition, request.user)
            return workspace.go_to(request, entry.pk)
    return workspace.refuse(request, entry, form)


@edition_view(LINGUISTS)
@require_POST
def describe(request: MemberRequest, edition: Edition, entry_id: int) -> HttpResponse:
    with locked(edition):
        entry = workspace.find_entry(request, entry_id)
        form = TermForm(entry.term, request.POST)
        if form.is_valid():
            decisions.describe(entry.term)
            for affected in edition.novel.editions.all():
                followups.proofread(affected, request.user)
    if not form.is_valid():
        return workspace.refuse(request, entry, form, term_form=form)
    if entry.term.gender and "gender" in form.changed_data and (ids := pronouns.suspects(entry)):
        link = edition.url("pronouns", entry.pk), counted(len(ids), "passage")
        messages.warning(request, format_html('Check the pronouns in <a href="{}">{}</a>.', *link))
    return workspace.go_to(request, entry.pk)


@edition_view(LINGUISTS)
@require_POST
def comment(request: MemberRequest, edition: Edition, entry_id: int) -> HttpResponse:
    entry, form = workspace.find_entry(request, entry_id), CommentForm(request.POST)
    if not form.is_valid():
        return workspace.refuse(request, entry, form, comment_form=form)
    entry.comments.create(author=request.user, text=form.cleaned_data["text"])
    return workspace.go_to(request, entry.pk)
