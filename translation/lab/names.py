"""A model is named by its hub id or by its folder."""

import re
from pathlib import Path

from translation.errors import InputError

_HUB_ID = re.compile(r"(?:\w[\w.-]*/)?\w[\w.-]*", re.ASCII)
_CONFIGS = ("config.json", "adapter_config.json")


def locate(name: str) -> str:
    """A name that means the same from any working directory."""
    folder = Path(name).expanduser()
    if folder.is_dir():
        if not any((folder / config).is_file() for config in _CONFIGS):
            raise InputError(f"{name} holds no model. If it is being trained, let that finish.")
        return str(folder.resolve())
    if not _HUB_ID.fullmatch(name):
        raise InputError(f"“{name}” is neither a folder nor a hub id.")
    return name
