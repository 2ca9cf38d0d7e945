"""Picks the reader for each file, and puts several files in order."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from translation.errors import InputError, blaming
from translation.formats import txt
from translation.formats.archives import SIGNATURES, Allowance, Archive
from translation.formats.limits import require_line_count, require_size
from translation.formats.readers.docx import is_docx, read_docx
from translation.formats.readers.epub import is_epub, read_epub
from translation.formats.readers.markdown import read_markdown
from translation.formats.readers.xhtml import read_xhtml
from translation.text.headings import Kind, parse_heading
from translation.text.manuscript import Manuscript
from translation.text.numerals import CHINESE_NUMERALS, parse_number

_MARKDOWN, _HTML = (".md", ".markdown"), (".html", ".htm", ".xhtml")
SUFFIXES = (".txt", *_MARKDOWN, *_HTML, ".epub", ".docx", ".zip")

_OTHER_FORMATS = {
    re.compile(signature, re.DOTALL): cause
    for signature, cause in {
        rb"%PDF-": "a PDF, which has pages but no paragraphs",
        rb"\xd0\xcf\x11\xe0": "an old or password-protected Word file",
        rb"\{\\rtf": "in Rich Text Format",
        rb".{60}BOOKMOBI|\xeaDRMION|CONT\x02\x00": "a Kindle book, which may have DRM",
        rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b": "an archive, but not a ZIP",
    }.items()
}
_CLUTTER = re.compile(
    r"(^|/)(__MACOSX/|\.(?!\.?/)|~\$)|(^|/)(thumbs\.db|desktop\.ini)$"
    r"|\.(jpe?g|png|gif|webp|svg|css|url|lnk)$",
    re.IGNORECASE,
)
_NUMBER = re.compile(rf"(\d{{1,18}}|[{CHINESE_NUMERALS}]{{1,12}}|[上中下](?=[)卷册部篇]|$))")
_HALVES = {"上": 1, "中": 2, "下": 3}
_PLACES = {Kind.OPENING: -1, Kind.CLOSING: 1, Kind.EXTRA: 2}


class File(NamedTuple):
    name: str
    data: bytes


def read_manuscript(
    files: Sequence[File], *, is_source: bool = False, by_line: bool = False
) -> Manuscript:
    """One text out of a file, or out of several in the natural order of their names."""
    require_size(sum(len(file.data) for file in files))
    reader = _Reader(txt.CHINESE_ENCODINGS if is_source else txt.ENCODINGS, by_line)
    manuscript = reader.read(files[0]) if len(files) == 1 else reader.read_all(files)
    if not any(map(str.strip, manuscript.lines)):
        raise InputError("The file is empty: it holds no text.")
    return manuscript


@dataclass
class _Reader:
    encodings: Sequence[str]
    by_line: bool
    allowance: Allowance = field(default_factory=Allowance)
    is_unpacking: bool = False

    def read_all(self, files: Sequence[File]) -> Manuscript:
        whole = Manuscript()
        for file in sorted(files, key=lambda file: natural_order(file.name)):
            with blaming(file.name):
                part = self.read(file)
            # A name that became a heading would put a line-aligned text out of step.
            whole.extend(part, "" if self.by_line else PurePosixPath(file.name).stem)
            require_line_count(len(whole.lines))
        return whole

    def read(self, file: File) -> Manuscript:
        """Go by content first, because people rename files."""
        for signature, cause in _OTHER_FORMATS.items():
            if signature.match(file.data):
                raise InputError(f"The file is {cause}. Use TXT, Markdown, EPUB, DOCX or ZIP.")
        if file.data.startswith(SIGNATURES):
            return self._unpack(Archive(file.data, self.allowance))
        suffix = PurePosixPath(file.name).suffix.lower()
        if suffix in (".epub", ".docx", ".zip") and file.data:
            raise InputError(f"The file is damaged, or is no {suffix[1:].upper()} file.")
        text = txt.decode(file.data, self.encodings)
        require_line_count(text.count("\n"))
        if suffix in _HTML:
            return read_xhtml(text)
        if suffix in _MARKDOWN and not self.by_line:
            return read_markdown(text)
        return Manuscript.from_text(text, by_line=self.by_line)

    def _unpack(self, archive: Archive) -> Manuscript:
        if is_epub(archive):
            return read_epub(archive)
        if is_docx(archive):
            return read_docx(archive)
        if "[Content_Types].xml" in archive or "mimetype" in archive:
            raise InputError("The file is an office document, but not DOCX. Save it as DOCX.")
        if self.is_unpacking:
            raise InputError("A ZIP inside a ZIP is not read.")
        names = [name for name in archive if not _CLUTTER.search(name)]
        inner = _Reader(self.encodings, self.by_line, self.allowance, is_unpacking=True)
        return inner.read_all([File(name, archive.read(name)) for name in names])


def natural_order(path: str) -> list[tuple[int, list[tuple[int, int, str]]]]:
    """Sorts 2 before 10 and 第九章 before 第十章, with 楔子 first and 番外 last in each folder."""
    *folders, name = unicodedata.normalize("NFKC", path).replace("\\", "/").split("/")
    return [(_place(part), _words(part)) for part in [*folders, PurePosixPath(name).stem]]


def _place(name: str) -> int:
    heading = parse_heading(name.replace("_", " ").capitalize())
    return _PLACES.get(heading.kind, 0) if heading else 0


def _words(name: str) -> list[tuple[int, int, str]]:
    heading = parse_heading(name)
    # A heading's number may be spelled out or Roman, and its label may vary from file to file.
    if heading and heading.number is not None and heading.kind is not Kind.NUMERAL:
        name = f"{heading.volume or ''} {heading.number} {name}"
    words = filter(None, (part.strip(" _-.") for part in _NUMBER.split(name.casefold())))
    numbers = ((word, _number(word)) for word in words)
    return [(1, 0, word) if number is None else (0, number, "") for word, number in numbers]


def _number(word: str) -> int | None:
    if not _NUMBER.fullmatch(word):
        return None
    return int(word) if word.isdecimal() else _HALVES.get(word) or parse_number(word)
