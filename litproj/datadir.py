"""The folder that holds an installation's own files."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile, mkstemp
from typing import BinaryIO

KEY_FILE = "secret-key"
KEY_VARIABLE = "LITPROJ_SECRET_KEY"
KEY_LENGTH = 50


def given_key() -> str:
    """The secret key in the environment, which overrules the folder's."""
    return os.environ.get(KEY_VARIABLE, "").strip()


def open_secret_key(folder: Path) -> str:
    """Return the installation's secret key, creating the folder and the key on first use."""
    if 0 < len(given_key()) < KEY_LENGTH:
        sys.exit(f"{KEY_VARIABLE} must have at least {KEY_LENGTH} random characters.")
    path = folder / KEY_FILE
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not given_key() and not path.exists():
            _create(path)
        return given_key() or path.read_text().strip()
    except OSError as error:
        sys.exit(f"The data folder {folder} cannot be used: {error.strerror}.")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a file that only its owner can read. It appears whole, and only if all goes well."""
    try:
        descriptor, name = mkstemp(dir=path.parent, prefix=f".{path.name}.")
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def _create(path: Path) -> None:
    # A link appears whole or not at all, so processes that start together agree on one key.
    with NamedTemporaryFile("w", dir=path.parent) as file, suppress(FileExistsError):
        file.write(secrets.token_urlsafe(KEY_LENGTH))
        file.flush()
        os.fsync(file.fileno())
        path.hardlink_to(file.name)
