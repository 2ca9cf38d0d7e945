"""XML in and out. No entity is expanded and no DTD is loaded, so a file is all that is read."""

import html
import io
from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeAlias

from translation.errors import InputError
from translation.formats.txt import clean

if TYPE_CHECKING:
    from lxml import etree

Element: TypeAlias = "etree._Element"

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'

_MAX_ELEMENTS = 5_000_000


def escape(text: str) -> str:
    """Text as the content of an element."""
    return html.escape(clean(text), quote=False)


def quoted(text: str) -> str:
    """Text as the value of an attribute, with its quotation marks."""
    return f'"{html.escape(clean(text))}"'


def refuse_entities(data: bytes) -> None:
    if b"<!ENTITY" in data.replace(b"\0", b""):  # UTF-16 puts zeros between letters.
        raise InputError("The file declares XML entities, which are not read.")


def stream(data: bytes, *tags: str) -> Iterator[Element]:
    """The elements with these tags, as each ends. Clear them, and memory stays small."""
    from lxml import etree  # Slow to import, and seldom needed.

    refuse_entities(data)
    if data.count(b"<") - data.count(b"</") > _MAX_ELEMENTS:
        raise InputError(f"The file has more than the limit of {_MAX_ELEMENTS:,} XML elements.")
    events = etree.iterparse(
        io.BytesIO(data.lstrip(b" \t\r\n")),
        tag=tags,
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        huge_tree=True,
    )
    try:
        yield from (element for _, element in events)
    except etree.XMLSyntaxError as error:
        raise InputError(f"In line {error.lineno}, the XML is broken or cut short.") from error


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
