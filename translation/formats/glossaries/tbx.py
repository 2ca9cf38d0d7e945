"""TBX 2 (`martif`, as Weblate and CAT tools write it) and TBX 3."""

from collections.abc import Iterable, Iterator
from itertools import islice

from lxml import etree

from translation.errors import InputError
from translation.formats.glossaries.entry import Record, quote
from translation.formats.glossaries.vocabulary import GENDERS, KINDS, STATUSES, field_named, fold

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_SECTIONS = ("{*}langSet", "{*}langSec")
_MAX_ELEMENTS = 1000
_FORBIDDEN = ("deprecated", "superseded", "notrecommended", "obsolete", "forbidden")
_STATUS_TYPES = ("administrativestatus", "normativeauthorization", "usagestatus", "weblateflags")


def read_tbx(text: str, language: str) -> Iterator[Record]:
    root = _parse(text)
    target = _target_language(root, language)
    for number, concept in enumerate(root.iter("{*}termEntry", "{*}conceptEntry"), 1):
        place = f"entry {number}"
        if next(islice(concept.iter(), _MAX_ELEMENTS, None), None) is not None:
            raise InputError(f"In {place}, there are more than {_MAX_ELEMENTS} XML elements.")
        fields = [*_renderings(_terms(concept, target)), *_details(concept)]
        for source in [term for _, term in _terms(concept, "zh")] or [""]:
            yield Record(place, [("source", source), *fields])


def _target_language(root: etree._Element, wanted: str) -> str:
    found = sorted({_language(section) for section in root.iter(*_SECTIONS)} - {"zh"})
    if wanted and found and wanted not in found:
        raise InputError(
            f"The glossary has no terms in {wanted}, only in {quote(', '.join(found))}."
        )
    if not wanted and len(found) > 1:
        raise InputError(f"The glossary has several target languages: {quote(', '.join(found))}.")
    return wanted or "".join(found)


def _language(section: etree._Element) -> str:
    code: str = section.get(_LANG, section.get("lang", ""))
    return code.lower().replace("_", "-").partition("-")[0]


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


def _terms(concept: etree._Element, language: str) -> Iterator[tuple[str, str]]:
    """The usage status and the text of each term in one language."""
    for section in concept.iterchildren(*_SECTIONS):
        if _language(section) != language:
            continue
        for group in section.iterchildren("{*}tig", "{*}ntig", "{*}termSec"):
            statuses = (_text(node) for node in group.iter("{*}*") if _type(node) in _STATUS_TYPES)
            if (term := group.find(".//{*}term")) is not None:
                yield fold(" ".join(statuses)), _text(term)


def _renderings(terms: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """The preferred term, or else the first usable one, is the target."""
    field = "target"
    for status, term in sorted(terms, key=lambda pair: "preferred" not in pair[0]):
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
        elif field_named(name) == "gender" and fold(text) in ("", *GENDERS):
            yield "gender", text
        elif name == "sense" or (name == "status" and fold(text) in STATUSES):
            yield name, text


def _type(node: etree._Element) -> str:
    return fold(node.get("type") or etree.QName(node).localname)


def _text(node: etree._Element) -> str:
    return "".join(node.itertext())
