"""Serving behind an HTTPS proxy, in the same way under any WSGI server."""

import re
import sys
from collections.abc import Callable, Iterable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from django.conf import settings
from django.core import checks
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]


def public_host(url: str) -> str:
    """The host in a public address, as a browser sends it."""
    found = re.fullmatch(r"https://([a-z\d.-]+|\[[a-f\d:]+\])(?::443|(:\d+))?/?", url.lower())
    if url and not found:
        sys.exit("LITPROJ_URL must be like https://litproj.example.org, with no path.")
    return "".join(found.groups("")) if found else ""


def proxy_networks(entries: Iterable[str]) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(entry.strip(), strict=False) for entry in entries]
    except ValueError as error:
        sys.exit(f"LITPROJ_PROXIES: {error}.")


def check_public_host(**options: object) -> list[checks.CheckMessage]:
    """Django's own warnings name settings that an operator has no way to change."""
    if settings.PUBLIC_HOST:
        return []
    hint = "Set it to the public address, like https://litproj.example.org, to clear the rest too."
    message = "LITPROJ_URL is not set, so Litproj is not ready for HTTPS."
    return [checks.Warning(message, hint, id="litproj.W001")]


def parse_address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def behind_proxy(get_response: Handler) -> Handler:
    """Give each request its public host and, on a known proxy's word alone, its client."""
    if not settings.PUBLIC_HOST:
        raise MiddlewareNotUsed

    def forward(request: HttpRequest) -> HttpResponseBase:
        meta = request.META
        meta["HTTP_HOST"] = settings.PUBLIC_HOST
        peer = meta.get("REMOTE_ADDR", "")
        if not peer or _is_proxy(peer):  # A Unix socket has no address.
            # Each proxy appends the address that it saw. Those before are the client's own claims.
            hops = meta.get("HTTP_X_FORWARDED_FOR", peer).split(",")
            while len(hops) > 1 and _is_proxy(hops[-1]):
                hops.pop()
            meta["REMOTE_ADDR"] = hops[-1].strip()
        elif "HTTP_X_FORWARDED_PROTO" in meta:
            # To ignore the header would send the browser round an endless redirect.
            message = f"{peer} acts as a proxy, but is not in LITPROJ_PROXIES."
            return HttpResponse(message, content_type="text/plain", status=400)
        return get_response(request)

    return forward


def _is_proxy(text: str) -> bool:
    address = parse_address(text)
    return address is not None and any(address in network for network in settings.PROXIES)
