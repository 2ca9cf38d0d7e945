from django.db.models import Max
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from translation.access import UserRequest, may_add_novels, visible_novels


def novels(request: UserRequest) -> HttpResponse:
    listed = (
        visible_novels(request.user)
        .annotate(length=Max("chapters__number"))
        .order_by("is_archived", "title")
    )
    context = {
        "novels": listed.prefetch_related("editions"),
        "may_add": may_add_novels(request.user),
    }
    return render(request, "litproj/novels.html", context)


def novel(request: UserRequest, slug: str) -> HttpResponse:
    return redirect(get_object_or_404(visible_novels(request.user), slug=slug).editions.all()[0])
