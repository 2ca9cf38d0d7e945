from collections.abc import Iterator
from contextlib import contextmanager


class InputError(Exception):
    """Something a user supplied cannot be used. The message is one line that names the cause."""


@contextmanager
def blaming(subject: object) -> Iterator[None]:
    """Say which file an input error is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{subject}: {error}") from error
