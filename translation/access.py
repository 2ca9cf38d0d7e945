"""Who may see what. To anyone but its members and administrators, a novel does not exist."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase, QueryDict
from django.shortcuts import get_object_or_404
from django_htmx.middleware import HtmxDetails

from translation.models import Edition, Novel, Role

MANAGERS = {Role.MANAGER}
LINGUISTS = {Role.MANAGER, Role.TRANSLATOR}
MEMBERS = set(Role)

ARCHIVED = "This novel is archived. A manager can restore it."

View = Callable[..., HttpResponseBase]


class UserRequest(HttpRequest):
    user: User
    htmx: HtmxDetails


class MemberRequest(UserRequest):
    edition: Edition
    role: Role


def number_in(data: QueryDict, name: str) -> int:
    """A number from an address or a form, or 0 where there is none."""
    value = data.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 18 else 0


def visible_novels(user: User) -> QuerySet[Novel]:
    return (
        Novel.objects.all() if user.is_superuser else Novel.objects.filter(memberships__user=user)
    )


def role_in(novel: Novel, user: User) -> Role | None:
    if user.is_superuser:
        return Role.MANAGER
    membership = novel.memberships.filter(user=user).first()
    return Role(membership.role) if membership else None


def may_add_novels(user: User) -> bool:
    """A novel's manager can spend money on models, so not every account may become one."""
    return user.is_superuser or user.memberships.filter(role=Role.MANAGER).exists()


def edition_view(roles: Collection[Role], *, even_archived: bool = False) -> Callable[[View], View]:
    """Hand a view the edition in its address, if the user has one of these roles in it."""

    def decorate(view: View) -> View:
        @wraps(view)
        def check(
            request: MemberRequest, slug: str, language: str, **kwargs: Any
        ) -> HttpResponseBase:
            editions = Edition.objects.select_related("novel")
            edition = get_object_or_404(editions, novel__slug=slug, language=language)
            role = role_in(edition.novel, request.user)
            if role is None:
                raise Http404
            if role not in roles:
                raise PermissionDenied
            request.edition, request.role = edition, role
            if edition.novel.is_archived and request.method == "POST" and not even_archived:
                raise PermissionDenied(ARCHIVED)
            return view(request, edition, **kwargs)

        return check

    return decorate


def administrator_view(view: View) -> View:
    @wraps(view)
    def check(request: UserRequest, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_superuser:
            raise PermissionDenied
        return view(request, **kwargs)

    return check
