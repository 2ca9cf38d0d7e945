"""JSON: a list of objects (LinguaGacha, AiNiee) or an object keyed by term (auto-novel)."""

import json
from collections.abc import Iterator

from translation.errors import InputError
from translation.formats.glossaries.entry import Record, quote
from translation.formats.glossaries.vocabulary import field_named, is_chinese


def read_json(text: str, language: str) -> Iterator[Record]:
    try:
        # Objects become tuples of pairs, since a dict would hide a term that is given twice.
        document = json.loads(text, object_pairs_hook=tuple, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise InputError(f"In line {error.lineno}, the JSON is broken: {error.msg}.") from error
    except RecursionError as error:
        raise InputError("The JSON is nested too deeply to be a glossary.") from error
    for number, item in enumerate(_items(document), 1):
        record = Record(f"entry {number}", [])
        if not isinstance(item, tuple):
            raise record.error("there is no object with a source and a target")
        for key, value in item:
            if field := field_named(key, language):
                record.fields.extend((field, text) for text in _texts(value, key, record))
        unknown = [
            key for key, value in item if isinstance(value, str) and not field_named(key, language)
        ]
        if unknown and all(field != "target" for field, _ in record.fields):
            raise record.error(f"no key is named target; if {quote(unknown[0])} is it, rename it")
        yield record


def _items(document: object) -> list[object]:
    """The entries, whether the document is a list of them, wraps one, or maps terms to them."""
    if not isinstance(document, tuple):
        return document if isinstance(document, list) else [document]
    if any(field_named(key) == "source" and not is_chinese(key) for key, _ in document):
        return [document]
    if not any(is_chinese(key) for key, _ in document):
        wrapped = [value for _, value in document if value and isinstance(value, list)]
        if len(wrapped) == 1:
            return list(wrapped[0])
    return [
        (("source", term), *(value if isinstance(value, tuple) else [("target", value)]))
        for term, value in document
    ]


def _texts(value: object, key: str, record: Record) -> list[str]:
    values = value if isinstance(value, list) else [value]
    if any(isinstance(item, list | tuple) for item in values):
        raise record.error(f"{quote(key)} is not text")
    return ["" if item is None else str(item) for item in values]
