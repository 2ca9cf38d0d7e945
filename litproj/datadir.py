"""The folder that holds all of an installation's state."""

import secrets
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile


def open_secret_key(folder: Path) -> str:
    """Return the installation's secret key, creating the folder and the key on first use."""
    path = folder / "secret-key"
    try:
        if not path.exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            _create(path)
        return path.read_text().strip()
    except OSError as error:
        sys.exit(f"The data folder {folder} cannot be used: {error.strerror}.")


def _create(path: Path) -> None:
    # A link appears whole or not at all, so processes that start together agree on one key.
    with NamedTemporaryFile("w", dir=path.parent) as file, suppress(FileExistsError):
        file.write(secrets.token_urlsafe(50))
        file.flush()
        path.hardlink_to(file.name)
