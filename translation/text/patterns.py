"""What a person types to search a book: plain text, in which * may stand for anything."""

import re
from dataclasses import dataclass
from functools import cached_property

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

    def leave_out(self, source: str, text: str) -> str:
        """The text without what matches, and without the paragraphs whose Chinese matches whole.

        Line breaks stay, so that neighbouring paragraphs don't run together.
        """
        gone = [not self.replace(line, "").strip() for line in source.split("\n") if line.strip()]
        lines = text.split("\n")
        filled = [number for number, line in enumerate(lines) if line.strip()]
        if gone and all(gone):
            return "\n" * text.count("\n")
        if len(gone) == len(filled):
            for number, is_gone in zip(filled, gone, strict=True):
                lines[number] = "" if is_gone else lines[number]
        return self.replace("\n".join(lines), "")
