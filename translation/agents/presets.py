"""The two ways to run the agents: as published, or with fewer calls and tokens."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from translation.llm.messages import DEFAULT_OUTPUT_TOKENS

Item = TypeVar("Item")

# Russian takes up to two tokens for a Chinese character, and reasoning counts against the limit.
_OUTPUT_ROOM_PER_CHARACTER = 3


@dataclass(frozen=True)
class Preset:
    name: str
    request_characters: int
    """The most source that chunks may add up to in one request; 0 sends each chunk alone."""
    editor_may_name: bool
    """The editor sees shared wording once, and may name a candidate instead of repeating it."""
    embedded_first: bool
    """The extractor and the proofreader get only what the embedded engines leave."""


STANDARD = Preset("standard", request_characters=2400, editor_may_name=True, embedded_first=True)
PAPER = Preset("paper", request_characters=0, editor_may_name=False, embedded_first=False)
PRESETS = {preset.name: preset for preset in (STANDARD, PAPER)}


def group_requests(
    items: Iterable[Item],
    source: Callable[[Item], str],
    preset: Preset,
    max_output_tokens: int = DEFAULT_OUTPUT_TOKENS,
) -> list[list[Item]]:
    """Consecutive items in groups, one for each request. An oversized item goes alone."""
    limit = min(preset.request_characters, max_output_tokens // _OUTPUT_ROOM_PER_CHARACTER)
    groups: list[list[Item]] = []
    room = 0
    for item in items:
        size = max(len(source(item)), 1)
        if size > room:
            groups.append([])
            room = limit
        groups[-1].append(item)
        room -= size
    return groups
