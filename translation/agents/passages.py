"""A chunk with its candidates, as the editor sees it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from string import ascii_uppercase
from unicodedata import normalize

from translation.agents.abridgement import MARK, abridge
from translation.agents.labels import labelled
from translation.agents.paragraphs import has_words, worded_lines

_NAME = re.compile(r"=? ?\[?([A-Z]+)(?:, ?[A-Z]+)*(?: whole)?\]?\.?")


def letter(index: int) -> str:
    """What prompts and assessments call the candidate at `index`: A, B … Z, AA, BB …"""
    turn, position = divmod(index, len(ascii_uppercase))
    return ascii_uppercase[position] * (turn + 1)


@dataclass(frozen=True)
class Passage:
    """`candidates` are those with words, by index. `parallel` have the source's paragraphs."""

    source: str
    lines: list[str]
    candidates: dict[int, str]
    parallel: dict[int, list[str]]
    by_line: bool = False

    @classmethod
    def of(cls, source: str, candidates: Sequence[str], by_line: bool = False) -> "Passage":
        lines = worded_lines(source)
        worded = {index: text for index, text in enumerate(candidates) if has_words(text)}
        paragraphs = {
            index: _opposite(source, text) if by_line else worded_lines(text)
            for index, text in worded.items()
        }
        parallel = {index: found for index, found in paragraphs.items() if len(found) == len(lines)}
        return cls(source, lines, worded, parallel, by_line)

    def show(self, first_number: int, shared_once: bool) -> str:
        """Each source line above its candidates, then the candidates that have other paragraphs."""
        parts = []
        abridged = shared_once and not self._has_mark
        for position, line in enumerate(self.lines):
            versions = {index: lines[position] for index, lines in self.parallel.items()}
            parts += [
                labelled(first_number + position, line),
                _show(versions, shared_once, abridged),
            ]
        whole = {i: text for i, text in self.candidates.items() if i not in self.parallel}
        return "".join(parts) + _show(whole, shared_once, abridged, " whole")

    def named(self, answer: str) -> int | None:
        """The candidate that an answer such as "=B", "[B]" or "=A,C" names."""
        match = _NAME.fullmatch(answer)
        names = {letter(index): index for index in self.candidates}
        return names.get(match[1]) if match else None

    def is_abridged(self, answer: str) -> bool:
        """Whether an answer copies the shorthand of the prompt."""
        return MARK in answer and not self._has_mark

    @property
    def _has_mark(self) -> bool:
        return MARK in normalize("NFKC", "".join([self.source, *self.candidates.values()]))


def _opposite(source: str, text: str) -> list[str]:
    """The line of `text` that stands opposite each worded line of `source`. It may be empty."""
    pairs = zip_longest(source.split("\n"), text.split("\n"), fillvalue="")
    return [line.strip() for original, line in pairs if has_words(original)]


def _show(versions: dict[int, str], identical_once: bool, abridged: bool, suffix: str = "") -> str:
    groups: dict[object, list[int]] = {}
    for index, text in versions.items():
        groups.setdefault(text.strip() if identical_once else index, []).append(index)
    texts = [versions[group[0]] for group in groups.values()]
    if abridged:
        texts[1:] = [abridge(text, texts[0]) for text in texts[1:]]
    return "".join(
        labelled(",".join(map(letter, group)) + suffix, text)
        for group, text in zip(groups.values(), texts, strict=True)
    )
