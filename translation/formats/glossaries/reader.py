"""Picks the reader for a file and joins the entries that share a source."""

import re
from collections.abc import Iterable
from pathlib import PurePath

from translation.errors import InputError
from translation.formats.glossaries.arrows import read_arrows
from translation.formats.glossaries.delimited import find_delimiter, read_delimited
from translation.formats.glossaries.entry import GlossaryEntry, Record, clean, quote
from translation.formats.glossaries.json_terms import read_json
from translation.formats.glossaries.limits import MAX_BYTES, limited
from translation.formats.glossaries.vocabulary import is_chinese
from translation.formats.txt import CHINESE_ENCODINGS, decode

_JSON = re.compile(r"\s*(\{|\[\s*[\[\]{\"])")
_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
}


def read_glossary(name: str, data: bytes, language: str = "") -> list[GlossaryEntry]:
    """Read a glossary in any supported format, one entry for each term, in the file's order.

    `language` picks the translation in a file that has several.
    """
    if len(data) > MAX_BYTES:
        raise InputError(f"The glossary is larger than {MAX_BYTES // 10**6} MB.")
    entries = _distinct(limited(_records(name, data, language)))
    if not entries:
        raise InputError("The glossary has no entries.")
    if not any(is_chinese(entry.source) for entry in entries):
        raise InputError(f"No source term is Chinese; the first is {quote(entries[0].source)}.")
    return entries


def _records(name: str, data: bytes, language: str) -> Iterable[Record]:
    """Go by content first, because tools share extensions and people rename files."""
    if other := _OTHER_FORMATS.get(data[:4]):
        raise InputError(f"The glossary is {other}; save it as CSV or XLSX.")
    if data.startswith(b"PK\x03\x04"):
        from translation.formats.glossaries.xlsx import read_xlsx  # openpyxl is slow to load.

        return read_xlsx(data, language)
    text = decode(data, CHINESE_ENCODINGS)
    if text.lstrip().startswith("<"):
        from translation.formats.glossaries.tbx import read_tbx

        return read_tbx(text, language)
    if _JSON.match(text) or PurePath(name).suffix.lower() == ".json":
        return read_json(text, language)
    if delimiter := find_delimiter(text):
        return read_delimited(text, delimiter, language)
    return read_arrows(text)


def _distinct(records: Iterable[Record]) -> list[GlossaryEntry]:
    groups: dict[tuple[str, int], list[tuple[Record, GlossaryEntry]]] = {}
    for record in records:
        entry = clean(record)
        groups.setdefault((entry.source, entry.sense), []).append((record, entry))
    return [_joined(group) for group in groups.values()]


def _joined(group: list[tuple[Record, GlossaryEntry]]) -> GlossaryEntry:
    """Repeats of a term may add to it, but not contradict it."""
    entries = [entry for _, entry in group]
    if len(entries) == 1:
        return entries[0]
    return GlossaryEntry(
        source=entries[0].source,
        sense=entries[0].sense,
        target=_agreed(group, "target"),
        kind=_agreed(group, "kind"),
        gender=_agreed(group, "gender"),
        status=_agreed(group, "status"),
        note="\n".join(dict.fromkeys(entry.note for entry in entries if entry.note)),
        allowed=tuple(dict.fromkeys(text for entry in entries for text in entry.allowed)),
        forbidden=tuple(dict.fromkeys(text for entry in entries for text in entry.forbidden)),
    )


def _agreed(group: list[tuple[Record, GlossaryEntry]], field: str) -> str:
    agreed = place = ""
    for record, entry in group:
        value = getattr(entry, field)
        if not agreed:
            agreed, place = value, record.place
        elif value not in ("", agreed):
            raise record.error(
                f"{entry.source} has the {field} {quote(value)}, "
                f"but in {place} it has {quote(agreed)}; keep one"
            )
    return agreed
