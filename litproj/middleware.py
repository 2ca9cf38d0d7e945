from collections.abc import Callable

from django.contrib.auth import middleware
from django.db import DataError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin

from litproj.views.failures import refusal


class LoginRequiredMiddleware(middleware.LoginRequiredMiddleware):
    """Requires a login on every page, without swapping the login form into a part of one."""

    def handle_no_permission(  # type: ignore[override]
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]
    ) -> HttpResponse:
        if "HX-Request" in request.headers:
            return HttpResponse(status=401)
        return super().handle_no_permission(request, view_func)


class NulMiddleware(MiddlewareMixin):
    """PostgreSQL cannot even search for a NUL character. To send one is the request's fault."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DataError) and ("NUL (0x00)" in str(error) or r"\u0000" in str(error)):
            return refusal(request, 400, "That could not be read", "It contains a NUL character.")
        return None


class PrivateCacheMiddleware(MiddlewareMixin):
    """Keeps pages and downloads out of shared caches, and has browsers ask before reusing one."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if "Cache-Control" not in response:
            patch_cache_control(response, private=True, no_cache=True)
        return response
