"""ZIP archives. They are read and written in memory, so no path in one ever reaches the disk."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from translation.errors import InputError
from translation.formats import txt
from translation.formats.limits import MAX_EXPANDED_BYTES, MAX_FILES

SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)
_COMPRESSION_LEVEL = 3  # A tenth larger than the default, in a third of the time.


@dataclass
class Allowance:
    """How much may be unpacked. Archives within an archive share one."""

    limit: int = MAX_EXPANDED_BYTES
    used: int = 0

    def require(self, size: int) -> None:
        if self.used + size > self.limit:
            raise InputError(f"The file expands to more than {self.limit // 10**6} MB.")

    def spend(self, size: int) -> None:
        self.require(size)
        self.used += size


class Archive:
    def __init__(self, data: bytes, allowance: Allowance) -> None:
        self.allowance = allowance
        with _naming_damage():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
            members = [info for info in self._zip.infolist() if not info.filename.endswith("/")]
        if len(members) > MAX_FILES:
            raise InputError(f"The archive has more than the limit of {MAX_FILES:,} files.")
        allowance.require(sum(info.file_size for info in members))
        self._members = dict(zip(_names(members), members, strict=True))
        if len(self._members) < len(members):
            raise InputError("The archive holds two files of the same name.")

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __contains__(self, name: str) -> bool:
        return name in self._members

    def read(self, name: str) -> bytes:
        info = self._members.get(name)
        if info is None:
            raise InputError(f"The file is incomplete: its part “{name}” is missing.")
        if info.flag_bits & _ENCRYPTED:
            raise InputError("The archive is protected by a password.")
        # Other methods cannot be stopped at the size that the archive declares.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("The archive uses an unusual compression; pack it as a plain ZIP.")
        self.allowance.spend(info.file_size)
        with _naming_damage(), self._zip.open(info) as file:
            return file.read(info.file_size + 1)


def pack(files: Iterable[tuple[str, str | bytes]]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(
        buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=_COMPRESSION_LEVEL
    ) as archive:
        for name, content in files:
            # An EPUB is known by this file, which must be readable without unpacking.
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return buffer.getvalue()


def _names(members: list[zipfile.ZipInfo]) -> list[str]:
    """Windows and macOS store Chinese names without saying in which encoding."""
    unmarked = [
        m.filename for m in members if not (m.flag_bits & _UTF8_NAME or m.filename.isascii())
    ]
    raw = "\t".join(name.replace("\t", " ") for name in unmarked).encode("cp437", "replace")
    decoded = dict(zip(unmarked, txt.decode(raw).split("\t"), strict=False)) if raw else {}
    return [decoded.get(member.filename, member.filename) for member in members]


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise InputError("The archive is damaged or cut short (truncated).") from error
