"""Plain text files."""

import chardet

from translation.errors import InputError

MAX_CHARACTERS = 20_000_000
MAX_BYTES = 4 * MAX_CHARACTERS + 4  # The widest characters of any encoding, and a byte order mark.

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("gb18030", "big5hkscs", "cp1252", "cp1251"),
)


def decode(data: bytes) -> str:
    """The text of a file, with "\\n" for every line ending."""
    if len(data) > MAX_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_BYTES // 10**6} MB.")
    detected = chardet.detect(
        data,
        max_bytes=max(len(data), 1),
        include_encodings=_ENCODINGS,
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
    if not text.strip():
        raise InputError("The file is empty.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
