"""Chunks: the runs of source sentences that are translated, merged and rated as one."""

from translation.text.lines import split_lines
from translation.text.sentences import split_sentences


def split_chunks(
    text: str, heading_length: int, size: int = 5, *, by_line: bool = False
) -> list[str]:
    """Cut a chapter into its heading and runs of `size` sentences.

    With `by_line`, a chunk goes on to the end of the line that holds its last sentence.
    """
    heading, body = text[:heading_length], text[heading_length:]
    chunks: list[list[str]] = [[]]
    sentences = 0
    for unit in split_lines(body) if by_line else split_sentences(body, "zh"):
        if not unit.isspace():
            if sentences >= size:
                chunks.append([])
                sentences = 0
            sentences += len(split_sentences(unit, "zh")) if by_line else 1
        chunks[-1].append(unit)
    return [chunk for chunk in (heading, *map("".join, chunks)) if chunk]
