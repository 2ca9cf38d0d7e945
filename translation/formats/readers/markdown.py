"""Markdown. Headings are kept as headings, and other marks give way to the words inside them."""

import re
from functools import cache
from typing import TYPE_CHECKING

from translation.text.headings import parse_heading
from translation.text.manuscript import Manuscript
from translation.text.paragraphs import split_paragraphs

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_METADATA = re.compile(r"\A---\n[A-Za-z_-]+:.*\n(?:[\w -].*\n){0,50}?(?:---|\.\.\.)\n")
_HEADING = re.compile(r"(#{1,6})(?:\s+|(?=第))(.*)")
_CLOSING_HASHES = re.compile(r"\s#+$")
_QUOTATION = re.compile(r"^(?:> ?)+", re.MULTILINE)
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_INLINE_MARK = re.compile(r"[*_`\\&]|\]\(")
_MAX_MARKED_LENGTH = 20_000  # The parser is slow on a huge paragraph full of brackets.


def read_markdown(text: str) -> Manuscript:
    manuscript = Manuscript()
    # Novelists seldom leave a blank line between paragraphs, so lines join only if hard-wrapped.
    for line in split_paragraphs(_QUOTATION.sub("", _METADATA.sub("", text))):
        if heading := _HEADING.match(line):
            manuscript.add(_plain(_CLOSING_HASHES.sub("", heading[2])), len(heading[1]))
        elif _UNDERLINE.fullmatch(line) and _is_underlined(manuscript, line):
            manuscript.levels[len(manuscript.lines) - 1] = 1 if line[0] == "=" else 2
        else:
            manuscript.add(_plain(line))
    return manuscript


def _is_underlined(manuscript: Manuscript, line: str) -> bool:
    """After prose, such a line is a scene break."""
    if not manuscript.lines or len(manuscript.lines) - 1 in manuscript.levels:
        return False
    above = manuscript.lines[-1].rstrip()
    return bool(parse_heading(above)) or (line[0] == "=" and above[-1].isalnum())


def _plain(line: str) -> str:
    if len(line) > _MAX_MARKED_LENGTH or not _INLINE_MARK.search(line):
        return line
    [inline] = _parser().parseInline(line)
    return "".join(token.content for token in inline.children or ())


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Slow to import, and seldom needed.

    # HTML stays off: in a web novel, <Fireball> is a skill.
    return MarkdownIt("zero").enable(["escape", "entity", "backticks", "emphasis", "link", "image"])
