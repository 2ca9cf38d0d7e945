"""The change asked of the rewriter."""

from typing import NamedTuple

from rapidfuzz import fuzz

from translation.errors import InputError

LONGEST_RENDERING = 500  # Characters.
_RESPELLING = 70  # Likeness out of 100.


class Renaming(NamedTuple):
    """From one dictionary form to another. `article` is the one typed before `wanted`, if any."""

    found: str
    wanted: str
    article: str
    kind: str
    gender: str


def tidied(rendering: str) -> str:
    """The rendering with single spaces between its words."""
    if len(rendering) > LONGEST_RENDERING:
        raise InputError(f"A term's rendering cannot be over {LONGEST_RENDERING} characters long.")
    return " ".join(rendering.split())


def is_respelling(found: str, wanted: str) -> bool:
    """Whether two names are one word spelled two ways, and so share their grammar."""
    return bool(fuzz.ratio(found, wanted) >= _RESPELLING)
