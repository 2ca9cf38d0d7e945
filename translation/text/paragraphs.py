"""Paragraphs out of lines, whether or not the text was wrapped at a fixed width."""

import re
from itertools import pairwise

from translation.text.headings import parse_heading
from translation.text.languages import HAN

_MAX_WRAP_WIDTH = 135
_MIN_WRAP_WIDTH = 16
_ENDING = re.compile(r"[.!?:…。！？．：][\"'”’»«“」』）)\]】]*$")
_UNSPACED = re.compile(f"[{HAN}\u3000-\u303f\ufe30-\ufe6f\uff00-\uffef]")
_FIRST_WORD = re.compile(f"[^\\s{HAN}]*")


def split_paragraphs(text: str) -> list[str]:
    """The paragraphs of `text`, without the whitespace around them."""
    lines = [line.rstrip() for line in text.splitlines()]
    width = _wrap_width(lines)
    if width is None and not any(a and b for a, b in pairwise(lines)):
        lines = _single_spaced(lines)
        width = _wrap_width(lines)
    if width is None:
        return [line.lstrip() for line in lines if line]
    paragraphs: list[list[str]] = []
    for previous, line in pairwise(["", *lines]):
        if not line:
            continue
        if previous and _runs_on(previous, line, width, first=len(paragraphs[-1]) == 1):
            paragraphs[-1] += _joint(previous, line.lstrip()), line.lstrip()
        else:
            paragraphs.append([line.lstrip()])
    return ["".join(parts) for parts in paragraphs]


def _single_spaced(lines: list[str]) -> list[str]:
    """Some files have a blank line after every line, wrapped or not."""
    return [line for previous, line in pairwise(["", *lines]) if line or not previous]


def _wrap_width(lines: list[str]) -> int | None:
    """Wrapped text has many lines of nearly the greatest length, and most stop mid-sentence."""
    lengths = sorted(len(line) for line in lines if line)
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    if not _MIN_WRAP_WIDTH <= width <= _MAX_WRAP_WIDTH:
        return None
    full = [pair for pair in pairwise(lines) if 0.8 * width <= len(pair[0]) <= 1.1 * width]
    broken = sum(
        bool(following) and not _ends_sentence(line) and not parse_heading(line)
        for line, following in full
    )
    return width if broken >= max(2, len(full) / 2, len(lengths) / 6) else None


def _ends_sentence(line: str) -> bool:
    return bool(_ENDING.search(line[-6:]))


def _runs_on(line: str, following: str, width: int, *, first: bool) -> bool:
    """Whether only the margin parts `line` from the line that follows it."""
    if first and _is_heading(line) and not following.lstrip()[0].islower():
        return False
    if following.lstrip()[0].islower() and not _ends_sentence(line):
        return True
    word = _FIRST_WORD.match(following.lstrip())
    reach = len(line) + 1 + (word.end() if word else 0)
    if reach < 0.85 * width:
        return False
    if not _ends_sentence(line):
        return not _is_heading(following)
    indented = _indent(following) > (0 if first else _indent(line))
    return not indented and not parse_heading(following)


def _is_heading(line: str) -> bool:
    heading = parse_heading(line)
    return heading is not None and not heading.doubtful


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _joint(line: str, following: str) -> str:
    """Chinese has no spaces, and a line may break after the hyphen of a compound."""
    unspaced = _UNSPACED.search(line[-3:] + following[:3])
    return "" if unspaced or (line[-1] == "-" and line[-2:-1].isalpha()) else " "
