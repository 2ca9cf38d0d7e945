"""Plain text files."""

import re
from collections.abc import Sequence

from translation.errors import InputError
from translation.formats.limits import MAX_BYTES as MAX_BYTES
from translation.formats.limits import require_size

CHINESE_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("gb18030", "big5hkscs"),
)
ENCODINGS = (*CHINESE_ENCODINGS, "cp1252", "cp1251")

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
# Big5 files come from Windows, which reads these marks otherwise than Hong Kong's standard does.
_WINDOWS_BIG5 = str.maketrans("•､‾∼♁☉¥¢£￭", "‧﹑¯～⊕⊙￥￠￡▓")


def decode(data: bytes, encodings: Sequence[str] = ENCODINGS) -> str:
    """The text of a file, cleaned."""
    import chardet  # Slow to import, and only imports need it.

    require_size(len(data))
    detected = chardet.detect(
        data,
        max_bytes=max(len(data), 1),
        include_encodings=encodings,
        no_match_encoding=None,
        compat_names=False,
    )
    encoding, kind = detected["encoding"], detected["mime_type"]
    if encoding is None:
        raise InputError(f"The file is not plain text in a known encoding (it reads as {kind}).")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise InputError(f"The file is damaged: byte {error.start} is not {encoding}.") from error
    text = clean(text.translate(_WINDOWS_BIG5) if encoding == "big5hkscs" else text)
    if not text.strip():
        raise InputError("The file is empty.")
    return text


def clean(text: str) -> str:
    """Text with "\\n" for every line ending, and no other control character than the tab."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # A page break parts words, but must not add a line to a line-aligned text.
    return _CONTROL.sub("", text.replace("\v", " ").replace("\f", " "))
