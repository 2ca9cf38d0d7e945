from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import TooManyFilesSent
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern
from ninja import NinjaAPI
from ninja.errors import ValidationError
from ninja.openapi.docs import DocsBase

from litproj.api import exports, novels, runs, terms
from litproj.api.access import PersonalToken
from translation.errors import InputError


class LocalDocs(DocsBase):
    """Swagger UI from our own static files.

    Ninja does that only as an installed app, which would slow the start of every command.
    """

    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: object) -> HttpResponse:
        options = {"url": self.get_openapi_url(api, kwargs), "validatorUrl": None}
        return render(request, "litproj/api.html", {"settings": options})


api = NinjaAPI(
    title="Litproj API",
    version="1",
    description="Create a token under API tokens in your account's menu, and send it as "
    '`Authorization: Bearer TOKEN`. It has your roles. An error is `{"detail": "the cause"}`.',
    auth=PersonalToken(),
    docs=LocalDocs(),
    urls_namespace="api",
)
for router in (novels.router, runs.router, terms.router, exports.router):
    api.add_router("/novels", router)


@api.exception_handler(InputError)
def refuse(request: HttpRequest, error: InputError) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=422)


@api.exception_handler(ValidationError)
def refuse_invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    first = error.errors[0]
    return refuse(request, InputError(f"{first['loc'][-1]}: {first['msg']}."))


@api.exception_handler(TooManyFilesSent)
def refuse_many(request: HttpRequest, error: TooManyFilesSent) -> HttpResponse:
    limit = settings.DATA_UPLOAD_MAX_NUMBER_FILES
    return refuse(request, InputError(f"Send up to {limit} files, or a ZIP of more."))


@api.exception_handler(Http404)
def not_found(request: HttpRequest, error: Http404) -> HttpResponse:
    """The same answer for what is hidden and for what does not exist."""
    return api.create_response(request, {"detail": "Not found."}, status=404)


urlpatterns, _, app_name = api.urls
for pattern in urlpatterns:
    if isinstance(pattern, URLPattern):
        login_not_required(pattern.callback)  # A token takes the place of the session.
