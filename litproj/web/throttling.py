"""Slows the guessing of passwords. The AXES settings say for how long."""

from ipaddress import IPv6Network
from typing import Any

from axes.attempts import get_cool_off_threshold
from axes.backends import AxesStandaloneBackend
from axes.models import AccessAttempt
from django.contrib.auth import authenticate, forms
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db.models import Sum
from django.http import HttpRequest

from litproj.web.proxy import parse_address

FAILURES_PER_NAME = 5
FAILURES_PER_ADDRESS = 100
"""Generous, as a whole office may share one."""


class ThrottledBackend(ModelBackend, AxesStandaloneBackend):
    def authenticate(self, request: HttpRequest | None, *args: Any, **kwargs: Any) -> User | None:
        if request is not None:
            AxesStandaloneBackend.authenticate(self, request, *args, **kwargs)  # Raises if locked.
        return super().authenticate(request, *args, **kwargs)


class PasswordChangeForm(forms.PasswordChangeForm):
    """Counts a wrong old password, which someone at an unattended screen could go on guessing."""

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(**options)
        self.request = request

    def clean_old_password(self) -> str:
        password: str = self.cleaned_data["old_password"]
        if authenticate(self.request, username=self.user.get_username(), password=password) is None:
            raise ValidationError(self.error_messages["password_incorrect"])
        return password


def failure_limit(request: HttpRequest, credentials: object) -> int:
    """The failures that a name is allowed: none, at an address that has tried too many names."""
    recent = AccessAttempt.objects.filter(
        ip_address=client_address(request),
        ip_address__isnull=False,  # Clients whose address is unknown are not all one.
        attempt_time__gte=get_cool_off_threshold(request),
    )
    failures = recent.aggregate(total=Sum("failures_since_start", default=0))["total"]
    return FAILURES_PER_NAME if failures < FAILURES_PER_ADDRESS else 0


def client_address(request: HttpRequest) -> str | None:
    """One for each client, who under IPv6 has a whole network of them to choose from."""
    address = parse_address(request.META.get("REMOTE_ADDR", ""))
    if address is not None and address.version == 6:
        address = IPv6Network((int(address), 64), strict=False).network_address
    return None if address is None else str(address)
