"""Glossary files: spreadsheets, TBX and the formats of other translation tools."""

from translation.formats.glossaries.entry import GlossaryEntry
from translation.formats.glossaries.limits import MAX_BYTES
from translation.formats.glossaries.reader import read_glossary

__all__ = ["MAX_BYTES", "GlossaryEntry", "read_glossary"]
