from django.apps import AppConfig
from django.db.backends.signals import connection_created

from litproj.turnstile import install


class LitprojConfig(AppConfig):
    name = "litproj"

    def ready(self) -> None:
        connection_created.connect(install)
