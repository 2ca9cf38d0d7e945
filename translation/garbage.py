"""When Python looks for cycles to free. Every thread of the process stands still while it does."""

import gc


def collect_seldom() -> None:
    """For work on a whole book: millions of small objects, which take seconds to look through."""
    gc.set_threshold(100_000)


def collect_briefly() -> None:
    """For a server that has loaded its code. One long pause would hold up everybody's page."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(5000)


def leave_to_the_system() -> None:
    """For a process about to exit, which would take up to a second to free objects one by one."""
    gc.freeze()
