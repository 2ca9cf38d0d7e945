from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from translation.access import MANAGERS, MemberRequest, edition_view
from translation.chunking import set_chunk_size
from translation.errors import InputError
from translation.forms import MemberForm, SettingsForm, errors_shown_in
from translation.jobs import runs
from translation.jobs.models import Run
from translation.members import set_role
from translation.merging import make_lead
from translation.models import Edition


@edition_view(MANAGERS)
def settings(request: MemberRequest, edition: Edition) -> HttpResponse:
    form = SettingsForm(edition, request.POST or None)
    if form.is_valid():
        with errors_shown_in(form):
            _save(request, edition, form)
            messages.success(request, "Settings saved.")
            return redirect(edition)
    return render(request, "translation/settings.html", {"form": form})


@edition_view(MANAGERS)
def members(request: MemberRequest, edition: Edition) -> HttpResponse:
    form = MemberForm(request.POST or None)
    if form.is_valid():
        with errors_shown_in(form):
            set_role(edition.novel, form.cleaned_data["name"], form.cleaned_data["role"])
            return redirect(edition.url("members"))
    memberships = edition.novel.memberships.select_related("user").order_by("user__username")
    return render(request, "translation/members.html", {"form": form, "memberships": memberships})


@edition_view(MANAGERS)
@require_POST
def remove_member(request: MemberRequest, edition: Edition, membership_id: int) -> HttpResponse:
    others = edition.novel.memberships.exclude(user=request.user)
    get_object_or_404(others, pk=membership_id).delete()
    return redirect(edition.url("members"))


@transaction.atomic
def _save(request: MemberRequest, edition: Edition, form: SettingsForm) -> None:
    data, changed = form.cleaned_data, set(form.changed_data)
    edition.novel.style_note = data["style_note"]
    edition.novel.save(update_fields=["style_note"])
    if not changed & {"lead", "chunk_size"}:
        return
    if edition.runs.filter(state__in=Run.UNFINISHED, is_urgent=False).exists():
        raise InputError("The lead draft and the chunk size cannot change during a run.")
    if "lead" in changed:
        make_lead(edition.drafts.get(pk=data["lead"]))
    if "chunk_size" in changed:
        set_chunk_size(edition, data["chunk_size"])
    runs.start(edition, ["align", "merge", "extract", "proofread"], by=request.user)
