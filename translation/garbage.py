"""When Python looks for cycles to free. Every thread of the process stands still while it does."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_seldom() -> None:
    """For work on a whole book: millions of small objects, which take seconds to look through."""
    gc.set_threshold(100_000)


def collect_briefly() -> None:
    """For a server that has loaded its code. One long pause would hold up everybody's page."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(5000)
    # Only collecting closes its threads' connections, which leaves SQLite as one whole file.
    atexit.register(gc.unfreeze)


@contextmanager
def collect_afterwards() -> Iterator[None]:
    """For a computation whose large tables all go when it ends."""
    gc.disable()
    try:
        yield
    finally:
        gc.collect(0)
        gc.enable()


def leave_to_the_system() -> None:
    """For a process about to exit, which would take up to a second to free objects one by one."""
    gc.freeze()
