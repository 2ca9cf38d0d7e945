from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.core import checks
from django.db.backends.signals import connection_created
from django.http import HttpRequest

from litproj.turnstile import install
from litproj.web.proxy import check_public_host


class LitprojConfig(AppConfig):
    name = "litproj"

    def ready(self) -> None:
        connection_created.connect(install)
        user_logged_in.connect(_clear_expired_sessions)
        checks.register(check_public_host, checks.Tags.security, deploy=True)


def _clear_expired_sessions(request: HttpRequest, **signal: object) -> None:
    """Django leaves this to a scheduled job, which nobody would set up."""
    request.session.clear_expired()
