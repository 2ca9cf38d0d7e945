from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare

from litproj.accounts import add_user, password_path, setup_token
from litproj.forms import AccountForm, AdministratorForm
from translation.access import UserRequest, administrator_view
from translation.forms import errors_shown_in


@login_not_required
@transaction.atomic
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(token, setup_token() or ""):
        raise Http404
    form = AdministratorForm(request.POST or None, instance=User(is_superuser=True))
    if form.is_valid():
        login(request, form.save())
        return redirect("novels")
    return render(request, "registration/setup.html", {"form": form})


@administrator_view
def accounts(request: UserRequest) -> HttpResponse:
    form, added, link = AccountForm(request.POST or None), None, None
    if form.is_valid():
        with errors_shown_in(form):
            added = add_user(**form.cleaned_data)
            form, link = AccountForm(), request.build_absolute_uri(password_path(added))
    context = {"form": form, "added": added, "link": link}
    users = User.objects.order_by("username")
    return render(request, "litproj/accounts.html", {**context, "accounts": users})
