from typing import Any

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST

from litproj.accounts import add_user, password_path, setup_token
from litproj.forms import AccountForm
from litproj.web.throttling import PasswordChangeForm
from translation.access import UserRequest, administrator_view
from translation.forms import errors_shown_in
from translation.locks import Lock, locked


@login_not_required
@locked(Lock.SIGN_UP)
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(token, setup_token() or ""):
        raise Http404
    administrator = User(is_superuser=True)
    form: UserCreationForm[User] = UserCreationForm(request.POST or None, instance=administrator)
    if form.is_valid():
        login(request, form.save())
        return redirect("novels")
    return render(request, "registration/setup.html", {"form": form})


@administrator_view
def accounts(request: UserRequest) -> HttpResponse:
    form = AccountForm(request.POST or None)
    if form.is_valid():
        with errors_shown_in(form):
            return _draw(request, AccountForm(), add_user(**form.cleaned_data))
    return _draw(request, form)


@administrator_view
@require_POST
def reset_password(request: UserRequest, user_id: int) -> HttpResponse:
    """End an account's password, sessions and tokens, and give a link for a new password."""
    user = get_object_or_404(User.objects.exclude(pk=request.user.pk), pk=user_id)
    user.set_unusable_password()
    user.save(update_fields=["password"])
    user.tokens.all().delete()
    return _draw(request, AccountForm(), user)


class ChangePassword(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    form_class = PasswordChangeForm
    success_url = reverse_lazy("novels")
    success_message = "Your password was changed."

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}


def _draw(request: UserRequest, form: AccountForm, invited: User | None = None) -> HttpResponse:
    context = {
        "form": form,
        "accounts": User.objects.order_by("username"),
        "invited": invited,
        "link": invited and request.build_absolute_uri(password_path(invited)),
    }
    return render(request, "litproj/accounts.html", context)
