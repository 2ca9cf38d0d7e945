"""Slows the guessing of passwords. The limits are the AXES settings."""

from ipaddress import IPv6Network
from typing import Any

from axes.backends import AxesStandaloneBackend
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.http import HttpRequest

from litproj.web.proxy import parse_address


class ThrottledBackend(ModelBackend, AxesStandaloneBackend):
    def authenticate(self, request: HttpRequest | None, *args: Any, **kwargs: Any) -> User | None:
        if request is not None:
            AxesStandaloneBackend.authenticate(self, request, *args, **kwargs)  # Raises if locked.
        return super().authenticate(request, *args, **kwargs)


def client_address(request: HttpRequest) -> str | None:
    """One for each client, who under IPv6 has a whole network of them to choose from."""
    address = parse_address(request.META.get("REMOTE_ADDR", ""))
    if address is not None and address.version == 6:
        address = IPv6Network((int(address), 64), strict=False).network_address
    return None if address is None else str(address)
