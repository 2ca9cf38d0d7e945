"""What a person types to search a book: plain text, in which * may stand for anything."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, compress, pairwise

from translation.text.spans import Span

# Atomic, so that several wildcards cannot multiply each other's backtracking.
_SKIP_TO = r"(?>[^\n]*?{})"


@dataclass(frozen=True)
class Pattern:
    text: str
    match_case: bool = False
    whole_words: bool = False
    wildcards: bool = False
    """A * matches any text within one paragraph."""

    @property
    def literals(self) -> list[str]:
        return self.text.split("*") if self.wildcards else [self.text]

    @cached_property
    def regex(self) -> re.Pattern[str]:
        first, *rest = map(re.escape, self.literals)
        body = (first or "^") + "".join(_SKIP_TO.format(part or "$") for part in rest)
        if self.whole_words:
            body = rf"(?<!\w){body}(?!\w)"
        return re.compile(body, re.MULTILINE | (0 if self.match_case else re.IGNORECASE))

    def spans(self, text: str) -> list[Span]:
        return [match.span() for match in self.regex.finditer(text) if match[0]]

    def replace(self, text: str, replacement: str) -> str:
        return self.regex.sub(lambda _: replacement, text)

    def remove(self, pieces: Sequence[str]) -> list[str]:
        """The pieces of one text without what matches, across their edges. Line breaks stay."""
        whole = "".join(pieces)
        keep = bytearray(b"\1") * len(whole)
        for start, end in self.spans(whole):
            keep[start:end] = bytes(end - start)
        return [
            "".join(compress(whole[start:end], keep[start:end]))
            for start, end in pairwise([0, *accumulate(map(len, pieces))])
        ]
