"""Who belongs to a novel, and the links that let someone in."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from translation.errors import InputError
from translation.locks import exclusive
from translation.models import Invitation, Membership, Novel, Role

INVITATION_LIFE = timedelta(days=7)


@exclusive
def set_role(novel: Novel, username: str, role: str) -> Membership:
    user = User.objects.filter(username=username).first()
    if user is None:
        raise InputError(f"There is no account called “{username}”.")
    if role != Role.MANAGER:
        novel.invitations.filter(author=user).delete()
    return novel.memberships.update_or_create(user=user, defaults={"role": role})[0]


def invite(novel: Novel, role: str, by: User) -> str:
    """Returns the invitation's secret, which is not kept."""
    secret = secrets.token_urlsafe(24)
    expires = timezone.now() + INVITATION_LIFE
    novel.invitations.create(role=role, digest=_digest(secret), author=by, expires=expires)
    return secret


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires__gt=timezone.now()).select_related("novel", "author")


def find_invitation(secret: str) -> Invitation | None:
    return open_invitations().filter(digest=_digest(secret)).first()


@exclusive
def join(invitation: Invitation, user: User) -> None:
    """Use up an invitation. Someone who is a member already keeps their role."""
    invitation.novel.memberships.get_or_create(user=user, defaults={"role": invitation.role})
    invitation.delete()


@exclusive
def remove(membership: Membership) -> None:
    """Take someone out of a novel, along with their chapters and the links they gave out."""
    novel, user = membership.novel, membership.user
    novel.invitations.filter(author=user).delete()
    for edition in novel.editions.all():
        edition.chapters.filter(assignee=user).update(assignee=None)
    membership.delete()


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
