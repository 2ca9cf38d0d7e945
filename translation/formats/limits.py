"""How large a novel's files may be."""

from translation.errors import InputError

MAX_BYTES = 100_000_000  # 25 million of the widest characters of any encoding.
MAX_EXPANDED_BYTES = 200_000_000
MAX_FILES = 50_000
MAX_LINES = 3_000_000


def require_size(size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise InputError(f"The file is larger than the limit of {limit // 10**6} MB.")


def require_line_count(count: int) -> None:
    if count > MAX_LINES:
        raise InputError(f"The text has more than the limit of {MAX_LINES:,} lines.")
