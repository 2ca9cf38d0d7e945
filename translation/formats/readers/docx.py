"""Word documents, with tracked changes accepted and each note after its paragraph."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from translation.errors import InputError
from translation.formats import markup
from translation.formats.archives import Archive
from translation.formats.limits import require_line_count
from translation.formats.markup import Element
from translation.formats.readers.numbering import Level, Numbering
from translation.formats.txt import clean
from translation.text.manuscript import Manuscript

_MAIN = re.compile(r"word/document\d*\.xml")
_CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-"}
# Ruby readings, deleted text, tab stops, and the second copy that Word keeps of a text box.
_UNSEEN = ("{*}rt", "{*}del", "{*}moveFrom", "{*}pPr", "{*}Fallback")
_TEXT = ("{*}t", *(f"{{*}}{name}" for name in _CHARACTERS))
_NOTES = ("footnote", "endnote")
_HEADING_STYLE = re.compile(r"heading (\d)", re.IGNORECASE)
_BODY_LEVEL = 10


class _Style(NamedTuple):
    level: int = 0
    """Of a heading."""
    list_id: str = ""
    depth: int = 0


def is_docx(archive: Archive) -> bool:
    return any(map(_MAIN.fullmatch, archive))


def read_docx(archive: Archive) -> Manuscript:
    styles, numbering, notes = _styles(archive), _numbering(archive), dict(_notes(archive))
    references = [f"{{*}}{kind}Reference" for kind in _NOTES]
    manuscript = Manuscript()
    pieces: list[str] = []
    cited: list[str] = []
    data = archive.read(next(filter(_MAIN.fullmatch, archive)))
    for element in markup.stream(data, "{*}p", "{*}altChunk"):
        if markup.local_name(element) == "altChunk":
            raise InputError("The DOCX only wraps another file. Open it in Word and save it again.")
        if next(element.iterancestors(*_UNSEEN), None) is None:
            style, runs_on = _paragraph_style(element, styles)
            pieces.append(_text(element))
            for mark in element.iter(*references) if notes else ():
                kind = markup.local_name(mark).removesuffix("Reference")
                cited.append(notes.pop((kind, _attribute(mark, "id")), ""))
            if not runs_on:
                label = clean(numbering.next_label(style.list_id, style.depth))
                manuscript.add(label + "".join(pieces), style.level % _BODY_LEVEL)
                manuscript.add("\n".join(cited))
                pieces, cited = [], []
                require_line_count(len(manuscript.lines))
        element.clear()
    manuscript.add("\n".join(["".join(pieces), *cited]))
    return manuscript


def _text(paragraph: Element) -> str:
    for unseen in list(paragraph.iter(*_UNSEEN)):
        unseen.clear()
    nodes = paragraph.iter(*_TEXT)
    return clean("".join(_CHARACTERS.get(markup.local_name(n)) or n.text or "" for n in nodes))


def _paragraph_style(paragraph: Element, styles: dict[str, _Style]) -> tuple[_Style, bool]:
    """Also whether its end was deleted, which joins it to the next."""
    properties = paragraph.find("{*}pPr")
    if properties is None:
        return _Style(), False
    style = styles.get(_value(properties, "{*}pStyle"), _Style())
    is_deleted = next(properties.iter("{*}del", "{*}moveFrom"), None) is not None
    return _restyled(style, properties), is_deleted


def _styles(archive: Archive) -> dict[str, _Style]:
    """By id. Ids differ with Word's language, but the styles' names do not."""
    styles: dict[str, _Style] = {}
    for element in _elements(archive, "styles", "style"):
        style = styles.get(_value(element, "{*}basedOn"), _Style())
        if (properties := element.find("{*}pPr")) is not None:
            style = _restyled(style, properties)
        if named := _HEADING_STYLE.fullmatch(_value(element, "{*}name")):
            style = style._replace(level=int(named[1]))
        styles[_attribute(element, "styleId")] = style
    return styles


def _restyled(style: _Style, properties: Element) -> _Style:
    for element in properties.iterchildren("{*}outlineLvl", "{*}numPr"):
        if markup.local_name(element) == "outlineLvl":
            style = style._replace(level=_number(_attribute(element, "val"), -1) + 1)
        else:
            list_id = _value(element, "{*}numId") or style.list_id
            style = style._replace(list_id=list_id, depth=_number(_value(element, "{*}ilvl"), 0))
    return style


def _numbering(archive: Archive) -> Numbering:
    numbering = Numbering()
    for element in _elements(archive, "numbering", "abstractNum", "num"):
        if markup.local_name(element) == "abstractNum":
            numbering.definitions[_attribute(element, "abstractNumId")] = {
                _depth(level): Level(
                    _number(_value(level, "{*}start"), 0),
                    _value(level, ".//{*}numFmt"),
                    _value(level, "{*}lvlText"),
                )
                for level in element.iterfind("{*}lvl")
            }
            continue
        list_id = _attribute(element, "numId")
        numbering.lists[list_id] = _value(element, "{*}abstractNumId")
        for override in element.iterfind("{*}lvlOverride"):
            if start := _value(override, "{*}startOverride"):
                numbering.restarts[list_id, _depth(override)] = _number(start, 1)
    return numbering


def _depth(level: Element) -> int:
    return min(_number(_attribute(level, "ilvl"), 0), _BODY_LEVEL)


def _number(value: str, default: int) -> int:
    return int(value) if re.fullmatch("[0-9]{1,6}", value) else default


def _notes(archive: Archive) -> Iterator[tuple[tuple[str, str], str]]:
    for kind in _NOTES:
        for note in _elements(archive, f"{kind}s", kind):
            yield (kind, _attribute(note, "id")), "\n".join(map(_text, note.findall(".//{*}p")))


def _elements(archive: Archive, part: str, *names: str) -> Iterator[Element]:
    path, tags = f"word/{part}.xml", (f"{{*}}{name}" for name in names)
    return markup.stream(archive.read(path), *tags) if path in archive else iter(())


def _value(element: Element, path: str) -> str:
    found = element.find(path)
    return "" if found is None else _attribute(found, "val")


def _attribute(element: Element, name: str) -> str:
    """Strict and transitional documents use different namespaces."""
    return next((str(value) for key, value in element.items() if key.endswith(f"}}{name}")), "")
