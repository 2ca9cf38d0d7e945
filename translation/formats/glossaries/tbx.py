"""TBX 2 (`martif`, as Weblate and CAT tools write it) and TBX 3."""

from collections.abc import Iterator

from lxml import etree

from translation.errors import InputError
from translation.formats.glossaries.entry import Record
from translation.formats.glossaries.vocabulary import GENDERS, KINDS, field_named, fold

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_FORBIDDEN = ("deprecated", "superseded", "notrecommended", "obsolete", "forbidden")
_STATUS_TYPES = ("administrativestatus", "normativeauthorization", "usagestatus", "weblateflags")


def read_tbx(text: str, language: str) -> Iterator[Record]:
    for number, concept in enumerate(_parse(text).iter("{*}termEntry", "{*}conceptEntry"), 1):
        place = f"entry {number}"
        sections: dict[str, list[etree._Element]] = {}
        for section in concept.iterchildren("{*}langSet", "{*}langSec"):
            code = section.get(_LANG, section.get("lang", "")).lower().replace("_", "-")
            sections.setdefault(code.partition("-")[0], []).append(section)
        sources = [term for _, term in _terms(sections.pop("zh", []))]
        if len(sections) > 1 and not language:
            raise InputError(f"In {place}, there are several languages: {', '.join(sections)}.")
        targets = sections.get(language or next(iter(sections), ""), [])
        fields = [*_renderings(targets), *_details(concept)]
        for source in sources or [""]:
            yield Record(place, [("source", source), *fields])


def _parse(text: str) -> etree._Element:
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True)
    try:
        root = etree.fromstring(text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"In line {error.lineno}, the XML is broken or cut short.") from error
    if etree.QName(root).localname.lower() not in ("martif", "tbx"):
        raise InputError("The file is XML or HTML, but not a TBX glossary.")
    if (entity := next(root.iter(etree.Entity), None)) is not None:
        raise InputError(f"The XML entity {entity.text} is not read; write its text out.")
    return root


def _terms(sections: list[etree._Element]) -> Iterator[tuple[str, str]]:
    """Each term, after its usage status."""
    for section in sections:
        for group in section.iterchildren("{*}tig", "{*}ntig", "{*}termSec"):
            statuses = (_text(node) for node in group.iter("{*}*") if _type(node) in _STATUS_TYPES)
            if (term := group.find(".//{*}term")) is not None:
                yield fold(" ".join(statuses)), _text(term)


def _renderings(sections: list[etree._Element]) -> Iterator[tuple[str, str]]:
    """The preferred term, or else the first usable one, is the target."""
    field = "target"
    for status, term in sorted(_terms(sections), key=lambda pair: "preferred" not in pair[0]):
        if any(word in status for word in _FORBIDDEN):
            yield "forbidden", term
        else:
            yield field, term
            field = "allowed"


def _details(concept: etree._Element) -> Iterator[tuple[str, str]]:
    for node in concept.iter("{*}descrip", "{*}note", "{*}definition", "{*}termNote"):
        name, text = _type(node), _text(node)
        if name in ("descrip", "context") or field_named(name) == "note":
            yield "note", text
        elif field_named(name) == "kind" or (name == "subjectfield" and fold(text) in KINDS):
            yield "kind", text
        elif field_named(name) == "gender" and fold(text) in GENDERS:
            yield "gender", text


def _type(node: etree._Element) -> str:
    return fold(node.get("type") or etree.QName(node).localname)


def _text(node: etree._Element) -> str:
    return "".join(node.itertext())
