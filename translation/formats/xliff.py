"""XLIFF 1.2: passages out to a CAT tool, and back as edited."""

from collections.abc import Iterator
from typing import NamedTuple

from translation.errors import InputError
from translation.formats import markup
from translation.formats.limits import MAX_EXPANDED_BYTES, require_size
from translation.formats.markup import DECLARATION, Element, escape, quoted
from translation.formats.publication import Passage, Publication
from translation.formats.txt import clean

MAX_BYTES = MAX_EXPANDED_BYTES

_CODES = ("{*}ph", "{*}bpt", "{*}ept", "{*}it")  # A tool's own markup, which is not text.


class Unit(NamedTuple):
    key: str
    language: str
    source: str
    target: str


def write_xliff(book: Publication) -> bytes:
    lines = [
        DECLARATION + '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">',
        f'<file original={quoted(book.name)} datatype="plaintext" source-language="zh"'
        f' target-language="{book.language}"><body>',
    ]
    for section in book.sections:
        lines.append(f'<group id="chapter-{section.number}">')
        lines += (_unit(p) for p in section.passages if (p.source + p.text).strip())
        lines.append("</group>")
    return "\n".join([*lines, "</body></file>", "</xliff>", ""]).encode()


def read_xliff(data: bytes) -> list[Unit]:
    require_size(len(data), MAX_BYTES)
    if not data.strip():
        raise InputError("The file is empty.")
    if not (units := list(_units(data))):
        raise InputError("The file is not XLIFF 1.2, or has no translation units.")
    return units


def _unit(passage: Passage) -> str:
    if passage.is_translated:
        target = f'<target state="translated">{escape(passage.text.strip())}</target>'
    else:
        target = '<target state="needs-translation"/>'
    notes = "".join(f'<note from="footnote">{escape(note.text)}</note>' for note in passage.notes)
    return (
        f'<trans-unit id={quoted(passage.key)} xml:space="preserve">'
        f"<source>{escape(passage.source.strip())}</source>{target}{notes}</trans-unit>"
    )


def _units(data: bytes) -> Iterator[Unit]:
    for unit in markup.stream(data, "{*}trans-unit"):
        file = next(unit.iterancestors("{*}file"), unit)
        language = file.get("target-language", "").lower().replace("_", "-").partition("-")[0]
        yield Unit(unit.get("id", ""), language, _text(unit, "source"), _text(unit, "target"))
        unit.clear()


def _text(unit: Element, name: str) -> str:
    if (element := unit.find(f"{{*}}{name}")) is None:
        return ""
    for code in list(element.iter(*_CODES)):
        code.clear(keep_tail=True)
    return clean("".join(element.itertext()))
