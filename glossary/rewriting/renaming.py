"""The change asked of the rewriter."""

from typing import NamedTuple


class Renaming(NamedTuple):
    """From one dictionary form to another. `article` is the one typed before `wanted`, if any."""

    found: str
    wanted: str
    article: str
    kind: str
    gender: str
