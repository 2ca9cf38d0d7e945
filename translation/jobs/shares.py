"""Divides work into jobs."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

LARGEST_SHARE = 16


def share_out(items: Sequence[T], workers: int) -> Iterator[Sequence[T]]:
    """Consecutive shares: large while much is left, as leasing a job takes as much processor time
    as a call, then smaller, so that the workers end together."""
    start = 0
    while start < len(items):
        size = max(1, min(LARGEST_SHARE, (len(items) - start) // (2 * workers)))
        yield items[start : start + size]
        start += size
