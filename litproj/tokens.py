"""Personal tokens for the API."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from litproj.models import Token

PREFIX = "litproj_"  # Lets a scanner for leaked secrets recognise one.

_PRECISION = timedelta(minutes=5)  # Of "last used", so that polling does not write every time.


def issue(user: User, name: str) -> str:
    """Make a token, and return its secret. That cannot be seen again."""
    secret = PREFIX + secrets.token_urlsafe(32)
    user.tokens.create(name=name, digest=_digest(secret))
    return secret


def owner_of(secret: str) -> User | None:
    tokens = Token.objects.filter(digest=_digest(secret), user__is_active=True)
    if (token := tokens.select_related("user").first()) is None:
        return None
    now = timezone.now()
    if token.last_used is None or token.last_used < now - _PRECISION:
        tokens.update(last_used=now)
    return token.user


def _digest(secret: str) -> str:
    # The secret is random and long, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
