"""What is said to a model and what comes back, whichever API carries it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

Api = Literal["openai", "anthropic", "local"]

DEFAULT_OUTPUT_TOKENS = 8192

# Tokens to a character, by the character's length in UTF-8: ASCII, Cyrillic, Chinese.
_ASCII, _TWO_BYTES, _THREE_BYTES = 0.23, 0.36, 0.75


@dataclass(frozen=True)
class Endpoint:
    """A model and how to reach it. An empty `base_url` means the API's own host."""

    api: Api
    model: str
    base_url: str = ""
    key: str = field(default="", repr=False)
    max_output_tokens: int = DEFAULT_OUTPUT_TOKENS
    timeout: float = 300.0


@dataclass(frozen=True)
class Prompt:
    """`system` is the same for every request of a run, so a provider can cache it."""

    system: str
    user: str


@dataclass(frozen=True)
class Assignment(Prompt):
    """Chinese to translate, in `user`, for a local model: that has its own way of being asked.

    `system` must state the terms and the context too, as recorded replies are found by it.
    """

    language: str
    terms: tuple[tuple[str, str], ...] = ()
    preceding: str = ""
    preceding_translation: str = ""


@dataclass(frozen=True)
class Usage:
    """Tokens billed. `input` is the whole prompt; `cached` is the part of it read from a cache."""

    input: int = 0
    cached: int = 0
    output: int = 0


class Stop(StrEnum):
    FINISHED = "finished"
    TRUNCATED = "truncated"
    REFUSED = "refused"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Reply:
    text: str
    usage: Usage = Usage()
    stop: Stop = Stop.FINISHED


Ask = Callable[[Prompt], Reply]


def estimate_tokens(text: str) -> int:
    """About how many tokens a current multilingual model makes of `text`."""
    narrow = len(text.encode("ascii", "ignore"))
    wide = len(text) - narrow
    widest = min(wide, len(text.encode(errors="surrogatepass")) - narrow - 2 * wide)
    return math.ceil(narrow * _ASCII + (wide - widest) * _TWO_BYTES + widest * _THREE_BYTES)
