"""The change asked of the rewriter."""

from typing import NamedTuple

from rapidfuzz import fuzz

_RESPELLING = 70  # Likeness out of 100.


class Renaming(NamedTuple):
    """From one dictionary form to another. `article` is the one typed before `wanted`, if any."""

    found: str
    wanted: str
    article: str
    kind: str
    gender: str


def is_respelling(found: str, wanted: str) -> bool:
    """Whether two names are one word spelled two ways, and so share their grammar."""
    return bool(fuzz.ratio(found, wanted) >= _RESPELLING)
