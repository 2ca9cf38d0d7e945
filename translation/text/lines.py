"""Line-aligned text, in which line N of a draft translates line N of the source."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from translation.errors import InputError


def split_lines(text: str) -> list[str]:
    """The lines of `text`, each with its "\\n". Nothing else ends a line."""
    *lines, last = text.split("\n")
    return [line + "\n" for line in lines] + ([last] if last else [])


def cut_lines(chunks: Sequence[str], draft_text: str) -> list[str]:
    """Cut a chapter's draft into pieces with as many lines as each of its source chunks."""
    lines = split_lines(draft_text)
    cuts = [0, *accumulate(len(split_lines(chunk)) for chunk in chunks)]
    if cuts[-1] != len(lines):
        raise InputError(f"The draft has {len(lines):,} lines where the source has {cuts[-1]:,}.")
    return ["".join(lines[start:end]) for start, end in pairwise(cuts)]


def refit(draft_text: str, source: str, other_source: str) -> str | None:
    """Move a draft to a copy of its source with other blank lines. None if more differs."""
    ours, theirs = split_lines(source), split_lines(other_source)
    if list(map(str.isspace, ours)) == list(map(str.isspace, theirs)):
        return draft_text
    pairs = zip(ours, split_lines(draft_text), strict=True)
    filled = [line for original, line in pairs if (original + line).strip()]
    if len(filled) != sum(not line.isspace() for line in theirs):
        return None
    remaining = iter(filled)
    return "".join("\n" if line.isspace() else next(remaining) for line in theirs)
