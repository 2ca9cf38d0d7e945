from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from translation import novels
from translation.access import MANAGERS, MemberRequest, edition_view
from translation.chunking import set_chunk_size
from translation.forms import SettingsForm, errors_shown_in
from translation.locks import exclusive
from translation.merging import make_lead
from translation.models import Edition
from translation.reworking import reworking


@edition_view(MANAGERS)
def settings(request: MemberRequest, edition: Edition) -> HttpResponse:
    form = SettingsForm(edition, request.POST or None)
    if form.is_valid():
        with errors_shown_in(form):
            _save(request, edition, form)
            messages.success(request, "Settings saved.")
            return redirect(edition)
    return render(request, "translation/settings.html", {"form": form})


@edition_view(MANAGERS, even_archived=True)
@require_POST
def archive(request: MemberRequest, edition: Edition) -> HttpResponse:
    novels.set_archived(edition.novel, "archive" in request.POST)
    return redirect(edition)


@edition_view(MANAGERS, even_archived=True)
@require_POST
def delete(request: MemberRequest, edition: Edition) -> HttpResponse:
    if request.POST.get("title", "").strip() != edition.novel.title:
        messages.error(request, "That is not the novel's title, so nothing was deleted.")
        return redirect(edition.url("settings"))
    novels.delete(edition.novel)
    messages.success(request, f"{edition.novel} was deleted.")
    return redirect("novels")


@exclusive
def _save(request: MemberRequest, edition: Edition, form: SettingsForm) -> None:
    data, changed = form.cleaned_data, set(form.changed_data)
    edition.novel.title, edition.novel.style_note = data["title"], data["style_note"]
    edition.novel.save(update_fields=["title", "style_note"])
    if not changed & {"lead", "chunk_size"}:
        return
    with reworking(edition, request.user):
        if "lead" in changed:
            make_lead(edition.drafts.get(pk=data["lead"]))
        if "chunk_size" in changed:
            set_chunk_size(edition, data["chunk_size"])
