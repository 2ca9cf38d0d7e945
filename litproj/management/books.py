"""Reads a book that is named on the command line."""

from pathlib import Path

from litproj.management.base import read_file
from translation.errors import InputError, blaming
from translation.formats import limits
from translation.formats.readers import SUFFIXES, File


def read_files(path: Path) -> list[File]:
    """A book's file, or the files in its folder."""
    paths = [path]
    if path.is_dir():
        visible = path.rglob("[!.~]*")
        paths = [file for file in visible if file.suffix.lower() in SUFFIXES and file.is_file()]
    with blaming(path):
        if not paths:
            raise InputError("The folder holds no TXT, Markdown, EPUB or DOCX file.")
        limits.require_size(sum(file.stat().st_size for file in paths))
    return [File(str(file), read_file(file, limits.MAX_BYTES)) for file in paths]
