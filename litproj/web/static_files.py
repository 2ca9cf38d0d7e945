"""Static files that browsers keep for good, with no step that collects them.

A page names each file with a digest of its content, so an upgrade is never met with an old script.
"""

from functools import cache
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from whitenoise.middleware import WhiteNoiseMiddleware


class FingerprintedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(_fingerprinted(name) if name and not settings.DEBUG else name)


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def add_file_to_dictionary(self, url: str, path: str, **options: Any) -> None:
        fingerprinted = self.static_prefix + _fingerprinted(url.removeprefix(self.static_prefix))
        for address in (url, fingerprinted):
            super().add_file_to_dictionary(address, path, **options)


@cache
def _fingerprinted(name: str) -> str:
    if (found := finders.find(name)) is None:
        return name
    digest = sha256(Path(found).read_bytes()).hexdigest()[:12]
    path = PurePosixPath(name)
    return str(path.with_stem(f"{path.stem}.{digest}"))
