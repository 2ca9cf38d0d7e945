"""Answers for when a request fails. They touch no database, as that may be what failed."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from litproj.outages import outage_behind


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this for a failure in a view, and also for one in reading the session."""
    outage = outage_behind(sys.exception())
    if outage is None:
        return refusal(request, 500, "Something went wrong", "The error is in the server's log.")
    loss = "" if request.method in ("GET", "HEAD") else " Your change was not saved."
    response = refusal(request, 503, "Not available", f"{outage}{loss} Try again later.")
    response["Retry-After"] = "10"
    return response


def refusal(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    """A message in the form that its reader expects: a program, a page's script, or a person."""
    if request.path_info.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    if "HX-Request" in request.headers:
        return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
    context = {"title": title, "message": message, "was_form": request.method == "POST"}
    return HttpResponse(render_to_string("failure.html", context), status=status)
