"""jieba's dictionary: how common a Chinese word is, and whether it is a name."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

NAME_TAGS = frozenset({"nr", "nrt", "nrfg", "ns", "nt", "nz", "j"})


class Entry(NamedTuple):
    """A word's count in a corpus of 60 million words, and its part of speech."""

    frequency: int
    tag: str


@cache
def _lines() -> dict[str, str]:
    # Importing jieba would cost more time than reading its file.
    spec = find_spec("jieba")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("No module named 'jieba'")
    lines = Path(spec.origin).with_name("dict.txt").read_text(encoding="utf-8").splitlines()
    return dict(line.split(" ", 1) for line in lines)


@lru_cache(maxsize=1 << 16)
def look_up(word: str) -> Entry:
    """A word's entry; frequency 0 and no tag if the dictionary lacks it."""
    if line := _lines().get(word):
        frequency, tag = line.split()
        return Entry(int(frequency), tag)
    return Entry(0, "")


def is_ordinary(word: str) -> bool:
    """Whether the dictionary has the word as something other than a name."""
    entry = look_up(word)
    return entry.frequency > 0 and entry.tag not in NAME_TAGS
