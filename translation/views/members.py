from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from translation import members
from translation.access import MANAGERS, MemberRequest, edition_view
from translation.errors import InputError
from translation.forms import InvitationForm, MemberForm, errors_shown_in
from translation.locks import Lock, locked
from translation.models import Edition


@edition_view(MANAGERS, even_archived=True)
def list_members(request: MemberRequest, edition: Edition) -> HttpResponse:
    form = MemberForm(request.POST or None)
    if form.is_valid():
        with errors_shown_in(form):
            name, role = form.cleaned_data["name"], form.cleaned_data["role"]
            if name == request.user.username and not request.user.is_superuser:
                raise InputError("Another manager has to change your own role.")
            members.set_role(edition.novel, name, role)
            return redirect(edition.url("members"))
    return _draw(request, form=form)


@edition_view(MANAGERS, even_archived=True)
@require_POST
def remove_member(request: MemberRequest, edition: Edition, membership_id: int) -> HttpResponse:
    others = edition.novel.memberships.exclude(user=request.user)
    members.remove(get_object_or_404(others, pk=membership_id))
    return redirect(edition.url("members"))


@edition_view(MANAGERS)
@require_POST
def invite(request: MemberRequest, edition: Edition) -> HttpResponse:
    form = InvitationForm(request.POST)
    if not form.is_valid():
        return _draw(request, invitation_form=form)
    secret = members.invite(edition.novel, form.cleaned_data["role"], request.user)
    link = request.build_absolute_uri(reverse("join", args=[secret]))
    return _draw(request, link=link, invited_as=form.cleaned_data["role"])


@edition_view(MANAGERS, even_archived=True)
@require_POST
def revoke(request: MemberRequest, edition: Edition, invitation_id: int) -> HttpResponse:
    get_object_or_404(edition.novel.invitations, pk=invitation_id).delete()
    return redirect(edition.url("members"))


@login_not_required
@locked(Lock.SIGN_UP)
def join(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = members.find_invitation(secret)
    if invitation is None:
        return render(request, "translation/join.html", status=404)
    form: UserCreationForm[User] = UserCreationForm(request.POST or None)
    if request.user.is_anonymous and form.is_valid():
        login(request, form.save())
    if isinstance(request.user, User) and request.method == "POST":
        members.join(invitation, request.user)
        return redirect("novel", invitation.novel.slug)
    return render(request, "translation/join.html", {"invitation": invitation, "form": form})


def _draw(request: MemberRequest, **context: object) -> HttpResponse:
    novel = request.edition.novel
    page = {
        "form": MemberForm(),
        "invitation_form": InvitationForm(auto_id="invitation_%s"),
        "memberships": novel.memberships.select_related("user").order_by("user__username"),
        "invitations": members.open_invitations().filter(novel=novel),
    }
    return render(request, "translation/members.html", page | context)
