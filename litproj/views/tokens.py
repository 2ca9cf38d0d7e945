from django.contrib import messages
from django.forms import modelform_factory
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from litproj.models import Token
from litproj.tokens import issue
from translation.access import UserRequest

TokenForm = modelform_factory(Token, fields=["name"])


@never_cache
def tokens(request: UserRequest) -> HttpResponse:
    form, secret = TokenForm(request.POST or None), ""
    if form.is_valid():
        form, secret = TokenForm(), issue(request.user, form.cleaned_data["name"])
    context = {"form": form, "secret": secret, "tokens": request.user.tokens.order_by("pk")}
    return render(request, "litproj/tokens.html", context)


@require_POST
def revoke(request: UserRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(request.user.tokens, pk=token_id)
    token.delete()
    messages.success(request, f"“{token}” was revoked.")
    return redirect("tokens")
