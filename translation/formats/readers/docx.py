"""Word documents, with tracked changes accepted and each note after its paragraph."""

import re
from collections.abc import Iterator

from translation.errors import InputError
from translation.formats import markup
from translation.formats.archives import Archive
from translation.formats.limits import require_line_count
from translation.formats.markup import Element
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


def is_docx(archive: Archive) -> bool:
    return any(map(_MAIN.fullmatch, archive))


def read_docx(archive: Archive) -> Manuscript:
    levels, notes = _heading_styles(archive), dict(_notes(archive))
    references = [f"{{*}}{kind}Reference" for kind in _NOTES]
    manuscript = Manuscript()
    data = archive.read(next(filter(_MAIN.fullmatch, archive)))
    for element in markup.stream(data, "{*}p", "{*}altChunk"):
        if markup.local_name(element) == "altChunk":
            raise InputError("The DOCX only wraps another file. Open it in Word and save it again.")
        if next(element.iterancestors(*_UNSEEN), None) is None:
            style = _value(element, "{*}pPr/{*}pStyle")
            level = _outline_level(element) or levels.get(style, 0)
            manuscript.add(_text(element), level % _BODY_LEVEL)
            for mark in element.iter(*references) if notes else ():
                kind = markup.local_name(mark).removesuffix("Reference")
                manuscript.add(notes.pop((kind, _attribute(mark, "id")), ""))
            require_line_count(len(manuscript.lines))
        element.clear()
    return manuscript


def _text(paragraph: Element) -> str:
    for unseen in list(paragraph.iter(*_UNSEEN)):
        unseen.clear()
    nodes = paragraph.iter(*_TEXT)
    return clean("".join(_CHARACTERS.get(markup.local_name(n)) or n.text or "" for n in nodes))


def _heading_styles(archive: Archive) -> dict[str, int]:
    """Levels by style id. Ids differ with Word's language, but the styles' names do not."""
    levels: dict[str, int] = {}
    for style in _elements(archive, "style"):
        named = _HEADING_STYLE.fullmatch(_value(style, "{*}name"))
        inherited = levels.get(_value(style, "{*}basedOn"), 0)
        level = int(named[1]) if named else _outline_level(style) or inherited
        levels[_attribute(style, "styleId")] = level
    return levels


def _outline_level(element: Element) -> int:
    level = _value(element, "{*}pPr/{*}outlineLvl")
    return int(level) + 1 if re.fullmatch("[0-9]", level) else 0


def _notes(archive: Archive) -> Iterator[tuple[tuple[str, str], str]]:
    for kind in _NOTES:
        for note in _elements(archive, kind):
            yield (kind, _attribute(note, "id")), "\n".join(map(_text, note.findall(".//{*}p")))


def _elements(archive: Archive, name: str) -> Iterator[Element]:
    part = f"word/{name}s.xml"
    return markup.stream(archive.read(part), f"{{*}}{name}") if part in archive else iter(())


def _value(element: Element, path: str) -> str:
    found = element.find(path)
    return "" if found is None else _attribute(found, "val")


def _attribute(element: Element, name: str) -> str:
    """Strict and transitional documents use different namespaces."""
    return next((str(value) for key, value in element.items() if key.endswith(f"}}{name}")), "")
