"""Turns Chinese punctuation into English."""

import re

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_MARKS = _FULL_WIDTH | str.maketrans(
    "。｡、､﹐﹑﹔﹕﹖﹗「」『』《》〈〉【】〔〕〖〗〜\u3000〝〞﹁﹂﹃﹄︰﹙﹚",
    '..,,,,;:?!""\'\'""\'\'[][][]~ """"\'\':()',
    "\xad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060",
)
# The other languages have these too, and each has its own use for them.
_CHINESE_MARKS = _MARKS | str.maketrans("“”‘’", "\"\"''")
_PAUSE = re.compile("…+")
_DASH = re.compile("[—―─]{2,}")
_UNSPACED = re.compile(
    r"(?<=[。，、；：！？）》】])(?=[^\W\d])|(?<=\w)(?=[（《【])|(?<=：)(?=[“„«])"
)


def normalise(text: str, language: str) -> str:
    """German, Russian and English keep their own quotation marks and dashes."""
    if language == "zh":
        return _DASH.sub("—", _PAUSE.sub("...", text)).translate(_CHINESE_MARKS)
    # A full-width mark has its space built in.
    return _UNSPACED.sub(" ", text).replace("……", "…").translate(_MARKS)
