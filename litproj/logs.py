"""A log that several processes share, that stays small, and that is safe to pass on."""

import logging
import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings

MAX_BYTES = 10_000_000
LEVELS = ("debug", "info", "warning", "error")

_SECRETS = re.compile(
    r"""(/(?:setup|join|password/[\w-]+)/)[\w-]{16,}  # One-time links.
    | (\blitproj_)[\w-]{43}                           # Tokens for the API.
    | (://[^\s:/@]{0,200}:)[^\s/]{1,500}(?=@)         # Passwords in addresses.
    """,
    re.VERBOSE,
)


def logging_settings(destination: str, level: str) -> dict[str, Any]:
    """`destination` is a file or "stderr". The level is that of Litproj's own messages."""
    if level.lower() not in LEVELS:
        sys.exit(f"LITPROJ_LOG_LEVEL must be one of {', '.join(LEVELS)}.")
    handler: dict[str, Any] = {"class": "logging.StreamHandler"}
    if destination != "stderr":
        handler = {"()": SharedFileHandler, "path": Path(destination).resolve()}
        if not handler["path"].parent.is_dir():
            sys.exit(f"LITPROJ_LOG: the folder of {destination} does not exist.")
    layout = "{asctime} {levelname} {name}[{process}]: {message}"
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"discreet": {"()": DiscreetFormatter, "fmt": layout, "style": "{"}},
        "handlers": {"log": handler | {"formatter": "discreet"}},
        "root": {"handlers": ["log"], "level": "WARNING"},
        "loggers": {
            **{name: {"level": level.upper()} for name in ("litproj", "glossary", "translation")},
            **{name: {"level": "ERROR"} for name in ("django.request", "waitress.queue")},
        },
    }


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record).replace(settings.SECRET_KEY, "***")
        return _SECRETS.sub(r"\1\2\3***", text)


class SharedFileHandler(logging.Handler):
    """Keeps a file and its predecessor.

    The standard handlers hold the file open, and go on writing to it once another process has
    rotated it away.
    """

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path

    def emit(self, record: logging.LogRecord) -> None:
        try:
            line = f"{self.format(record)}\n".encode(errors="backslashreplace")
        except Exception:
            self.handleError(record)
            return
        try:
            with open(self.path, "ab", buffering=0, opener=_open_privately) as file:
                file.write(line)
            if self.path.stat().st_size > MAX_BYTES:
                self.path.replace(f"{self.path}.1")
        except OSError:
            # A full disk must not turn every message into a failure of its own.
            with suppress(OSError):
                sys.stderr.write(line.decode())


def _open_privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
