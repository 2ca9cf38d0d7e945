"""How large a glossary may be."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from translation.errors import InputError

MAX_BYTES = 10_000_000
MAX_EXPANDED_BYTES = 50_000_000
MAX_ENTRIES = 50_000
MAX_COLUMNS = 100
MAX_TERM_LENGTH = 200

T = TypeVar("T")


def limited(entries: Iterable[T], spare: int = 0) -> Iterator[T]:
    """Pass entries on until there are too many. `spare` allows for rows that are not entries."""
    for count, entry in enumerate(entries, 1):
        if count > MAX_ENTRIES + spare:
            raise InputError(f"The file has more than {MAX_ENTRIES:,} entries.")
        yield entry
