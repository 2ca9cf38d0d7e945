"""Novels out: a writer for each format, by the extension of its files."""

from collections.abc import Callable
from typing import NamedTuple

from translation.formats.publication import Publication
from translation.formats.tmx import write_tmx
from translation.formats.writers.docx import write_docx
from translation.formats.writers.epub import write_epub
from translation.formats.writers.plain import write_markdown, write_txt, write_zip
from translation.formats.xliff import write_xliff


class Format(NamedTuple):
    name: str
    purpose: str
    media_type: str
    write: Callable[[Publication], bytes]


_DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"

FORMATS = {
    "epub": Format("EPUB", "for e-readers and shops", "application/epub+zip", write_epub),
    "docx": Format("DOCX", "for editors and typesetters", _DOCX, write_docx),
    "txt": Format("TXT", "plain paragraphs", "text/plain; charset=utf-8", write_txt),
    "md": Format("Markdown", "for websites", "text/markdown; charset=utf-8", write_markdown),
    "zip": Format("ZIP", "a TXT file for each chapter", "application/zip", write_zip),
    "xliff": Format("XLIFF", "to edit in a CAT tool", "application/x-xliff+xml", write_xliff),
    "tmx": Format("TMX", "a translation memory", "application/x-tmx+xml", write_tmx),
}
