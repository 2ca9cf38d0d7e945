"""Novels and drafts in: TXT, Markdown, HTML, EPUB, DOCX, and ZIPs or several files of those."""

from translation.formats.readers.files import SUFFIXES, File, read_manuscript

__all__ = ["SUFFIXES", "File", "read_manuscript"]
