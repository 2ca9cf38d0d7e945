"""Cover images."""

from typing import NamedTuple

from translation.errors import InputError

MAX_BYTES = 10_000_000

_SIGNATURES = {b"\xff\xd8\xff": "image/jpeg", b"\x89PNG\r\n\x1a\n": "image/png"}


class Image(NamedTuple):
    media_type: str
    data: bytes


def read_image(data: bytes) -> Image:
    if len(data) > MAX_BYTES:
        raise InputError(f"The cover is larger than the limit of {MAX_BYTES // 10**6} MB.")
    for signature, media_type in _SIGNATURES.items():
        if data.startswith(signature):
            return Image(media_type, data)
    raise InputError("The cover is not a JPEG or PNG image.")
