"""A glossary entry, and the cleaning that turns a file's raw fields into one."""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from translation.errors import InputError
from translation.formats.glossaries.limits import MAX_TERM_LENGTH
from translation.formats.glossaries.vocabulary import GENDERS, KINDS, STATUSES, fold

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u2060\ufeff]")
_BROKEN = re.compile("[\ud800-\udfff\ufffd]")


@dataclass(frozen=True)
class GlossaryEntry:
    """One term. Whatever the file does not say is empty."""

    source: str
    target: str = ""
    kind: str = ""
    gender: str = ""
    note: str = ""
    status: str = ""
    allowed: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()
    sense: int = 0
    """Tells apart the terms that one string can be. The first is 0."""


class Record(NamedTuple):
    """An entry as a reader found it: its place ("row 3") and its (field, raw text) pairs."""

    place: str
    fields: list[tuple[str, str]]

    def error(self, problem: str) -> InputError:
        return InputError(f"In {self.place}, {problem}.")

    def values(self, field: str) -> list[str]:
        texts = (_INVISIBLE.sub("", text).strip() for name, text in self.fields if name == field)
        return list(dict.fromkeys(filter(None, texts)))

    def value(self, field: str) -> str:
        first, *others = self.values(field) or [""]
        if others:
            raise self.error(f"the {field} is both {quote(first)} and {quote(others[0])}; keep one")
        return first


def quote(text: str) -> str:
    """Show a value in a one-line message."""
    text = " ".join(text.split())
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def clean(record: Record) -> GlossaryEntry:
    """Check a record and put its values in their standard form."""
    if any(_BROKEN.search(text) for _, text in record.fields):
        raise record.error("a character is damaged; save the file again as UTF-8")
    if fold(record.value("regex")) == "true":
        raise record.error("the source is a regular expression; write the term out")
    if not (source := _term(record, record.value("source"))):
        raise record.error("the source term is missing")
    note = "\n".join(record.values("note"))
    return GlossaryEntry(
        source=source,
        target=_term(record, record.value("target")),
        kind=_label(record, "kind", KINDS, unknown="other"),
        gender=_label(record, "gender", GENDERS, unknown=""),
        note=note,
        status=_status(record),
        allowed=_renderings(record, "allowed"),
        forbidden=_renderings(record, "forbidden"),
        sense=_sense(record),
    )


def _term(record: Record, text: str) -> str:
    term = " ".join(unicodedata.normalize("NFC", text).split())
    if len(term) > MAX_TERM_LENGTH:
        raise record.error(f"{quote(term)} is longer than {MAX_TERM_LENGTH} characters")
    return term


def _renderings(record: Record, field: str) -> tuple[str, ...]:
    terms = (_term(record, part) for text in record.values(field) for part in text.split("|"))
    return tuple(dict.fromkeys(filter(None, terms)))


def _label(record: Record, field: str, meanings: dict[str, str], unknown: str) -> str:
    if any(name == field for name, _ in record.fields):
        return meanings.get(fold(record.value(field)), unknown)
    # Formats with nowhere else to put a kind or gender use the note.
    return next((meanings[w] for w in map(fold, record.values("note")) if w in meanings), "")


def _sense(record: Record) -> int:
    """Files count senses from 1. Other people's may use this column for a definition."""
    sense = record.value("sense")
    return int(sense) - 1 if re.fullmatch("[1-9][0-9]?", sense) else 0


def _status(record: Record) -> str:
    status = record.value("status")
    if fold(status) not in STATUSES:
        raise record.error(f"the status {quote(status)} is not decided, suggested or rejected")
    return STATUSES[fold(status)]
