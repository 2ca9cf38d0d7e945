"""A term to a line: Sakura's `source->target #note` and auto-novel's `source => target`."""

import io
import re
from collections.abc import Iterator

from translation.formats.glossaries.entry import Record
from translation.formats.glossaries.vocabulary import HAN, is_chinese

# Lists typed by hand may have just a colon, a dash or a space where the Chinese ends.
ARROW = re.compile(rf"=>|--?>|[→=＝]|(?<={HAN.pattern})(?:\s*+[:：–—-]|\s)\s*+(?=[A-Za-zÀ-ӿ])")
_NOTE = re.compile(r"#(?<![A-Z]#)(?!\d)")  # "C#" and "Puppet #3" are not notes.


def read_arrows(text: str) -> Iterator[Record]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        pair, *note = _NOTE.split(line, maxsplit=1)
        source, *target = ARROW.split(pair, maxsplit=1)
        if target or is_chinese(source):  # Anything else is blank, a comment or a title.
            fields = [("source", source), ("target", "".join(target)), ("note", "".join(note))]
            yield Record(f"line {number}", fields)
