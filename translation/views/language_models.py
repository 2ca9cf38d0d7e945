from dataclasses import replace

from django.db.models import Count, Sum
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from translation.access import UserRequest, administrator_view
from translation.commissions.keys import endpoint
from translation.forms import LanguageModelForm
from translation.jobs.processes import call_in_child
from translation.llm.client import complete
from translation.llm.errors import ModelError
from translation.llm.messages import Assignment
from translation.models import LanguageModel

TEST_PROMPT = Assignment("Translate the Chinese into English.", "你好。", "en")
TEST_SECONDS = 30


@administrator_view
def models(request: UserRequest) -> HttpResponse:
    listed = LanguageModel.objects.annotate(used=Count("calls"), spent=Sum("calls__cost"))
    return render(request, "translation/models.html", {"models": listed.order_by("name")})


@administrator_view
def edit_model(request: UserRequest, model_id: int | None = None) -> HttpResponse:
    model = get_object_or_404(LanguageModel, pk=model_id) if model_id else None
    form = LanguageModelForm(request.POST or None, instance=model)
    if form.is_valid():
        form.save()
        return redirect("models")
    return render(request, "translation/model.html", {"form": form, "model": model})


@administrator_view
@require_POST
def try_model(request: UserRequest, model_id: int) -> HttpResponse:
    model = get_object_or_404(LanguageModel, pk=model_id)
    context: dict[str, object]
    try:
        call = replace(endpoint(model), timeout=TEST_SECONDS), TEST_PROMPT
        # The web server must not be left holding a local model's weights.
        context = {"reply": call_in_child(complete, *call) if model.is_local else complete(*call)}
    except ModelError as error:
        context = {"error": str(error)}
    return render(request, "translation/models.html#test", context)
