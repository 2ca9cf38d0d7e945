"""Accounts begin with a one-time link, so no password is ever chosen for anyone."""

from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from translation.errors import InputError


def add_user(name: str, *, is_admin: bool = False) -> User:
    user = User(username=name, is_superuser=is_admin)
    user.set_unusable_password()
    try:
        user.full_clean()
    except ValidationError as error:
        raise InputError(f"“{name}”: {error.messages[0]}") from None
    user.save()
    return user


def password_path(user: User) -> str:
    """Where a user chooses a password. It works once, within three days."""
    code = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("choose-password", args=[code, default_token_generator.make_token(user)])


def setup_token() -> str | None:
    """The secret that creates the first administrator. None once there is one."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    return salted_hmac("litproj.setup", "", algorithm="sha256").hexdigest()[:32]
