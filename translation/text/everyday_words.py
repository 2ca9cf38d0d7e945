"""Translations of the commonest words, which a short text cannot teach."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from translation.text.bitext import STEM_LENGTH, Pair, Side, simplifier

_COLUMNS = "zh", "en", "de", "ru"


def pair_everyday_words(source: Side, target: Side, language: str) -> Iterator[Pair]:
    entries, stems = _entries(language), sorted(target.vocabulary)
    simplified = " ".join(source.vocabulary).translate(simplifier(source)).split()
    for word, simple in zip(source.vocabulary, simplified, strict=True):
        for entry in entries.get(simple, ()):
            if entry.endswith("-"):
                start, stop = (bisect_left(stems, entry[:-1] + end) for end in ("", "\uffff"))
                yield from ((word, stem) for stem in stems[start:stop])
            else:
                yield word, entry[:STEM_LENGTH]


@cache
def _entries(language: str) -> dict[str, list[str]]:
    entries: dict[str, list[str]] = {}
    for line in files(__package__).joinpath("everyday_words.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            row = dict(zip(_COLUMNS, line.split("|"), strict=True))
            for word in row["zh"].split():
                entries.setdefault(word, []).extend(row[language].split())
    return entries
