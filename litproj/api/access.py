"""A token acts as its owner, with the roles that the pages know."""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja.errors import HttpError
from ninja.security import HttpBearer

from litproj.tokens import owner_of
from translation.access import ARCHIVED, role_in, visible_novels
from translation.models import Edition, Novel, Role


class ApiRequest(HttpRequest):
    auth: User


class PersonalToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return owner_of(token)


def novel_for(request: ApiRequest, slug: str, roles: Collection[Role]) -> Novel:
    novel = get_object_or_404(visible_novels(request.auth), slug=slug)
    if role_in(novel, request.auth) not in roles:
        raise HttpError(403, "Your role in this novel does not allow that.")
    if novel.is_archived and request.method != "GET":
        raise HttpError(403, ARCHIVED)
    return novel


def edition_for(request: ApiRequest, slug: str, language: str, roles: Collection[Role]) -> Edition:
    return get_object_or_404(novel_for(request, slug, roles).editions, language=language)
