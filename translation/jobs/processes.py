"""Child processes that never outlive their parent."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import ParamSpec, TypeVar

from translation import garbage

P = ParamSpec("P")
T = TypeVar("T")

# Forking a process that has threads and open connections is unsafe.
CONTEXT = multiprocessing.get_context("spawn")


def exit_with_parent() -> None:
    """End this process as soon as its parent is gone, even if that was killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def call_in_child(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    with ProcessPoolExecutor(1, CONTEXT, _prepare_child) as pool:
        return pool.submit(function, *args, **kwargs).result()


def _prepare_child() -> None:
    exit_with_parent()
    garbage.collect_seldom()
    if hasattr(os, "nice"):
        os.nice(10)  # Pages go first. This process holds no lock that they could wait for.
