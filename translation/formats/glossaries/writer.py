"""Glossaries out, in forms that `read_glossary` reads back unchanged."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from translation.formats.glossaries.entry import GlossaryEntry
from translation.formats.markup import DECLARATION, escape
from translation.formats.spreadsheet import write_csv, write_xlsx

Glossary = Mapping[GlossaryEntry, int]
"""Entries, with how often each occurs in the novel."""

_COLUMNS = [
    *("source", "target", "kind", "gender", "status", "mentions", "note"),
    *("allowed", "forbidden", "sense"),
]


def _table(glossary: Glossary) -> Iterator[list[str | int]]:
    yield [*_COLUMNS]
    for entry, mentions in glossary.items():
        fields = _fields(entry, mentions).values()
        yield [" | ".join(value) if isinstance(value, tuple) else value for value in fields]


def _fields(entry: GlossaryEntry, mentions: int) -> dict[str, str | int | tuple[str, ...]]:
    fields = vars(entry) | {"mentions": mentions, "sense": entry.sense + 1 if entry.sense else ""}
    return {name: fields[name] for name in _COLUMNS}


def _json(glossary: Glossary, language: str) -> bytes:
    entries = [_fields(entry, mentions) for entry, mentions in glossary.items()]
    return (json.dumps(entries, ensure_ascii=False, indent=2) + "\n").encode()


def _tbx(glossary: Glossary, language: str) -> bytes:
    lines = [
        DECLARATION + '<martif type="TBX" xml:lang="en">',
        "<martifHeader><fileDesc><sourceDesc><p>Litproj</p></sourceDesc></fileDesc></martifHeader>",
        "<text><body>",
        *(_concept(number, entry, language) for number, entry in enumerate(glossary, 1)),
        "</body></text>",
        "</martif>\n",
    ]
    return "\n".join(lines).encode()


def _concept(number: int, entry: GlossaryEntry, language: str) -> str:
    fields = _fields(entry, 0)
    # An empty kind or gender is written too, or a note such as "male" would be taken for it.
    details = "".join(
        f'<descrip type="{name}">{escape(str(fields[name]))}</descrip>'
        for name in ("kind", "gender", "status", "sense")
        if fields[name] or (entry.note and name in ("kind", "gender"))
    )
    details += f"<note>{escape(entry.note)}</note>" if entry.note else ""
    terms = [(entry.target, "preferred")] if entry.target or entry.allowed else []
    terms += [(term, "admitted") for term in entry.allowed]
    terms += [(term, "deprecated") for term in entry.forbidden]
    translations = "".join(
        f"<tig><term>{escape(term)}</term>"
        f'<termNote type="administrativeStatus">{usage}Term-admn-sts</termNote></tig>'
        for term, usage in terms
    )
    return (
        f'<termEntry id="term-{number}">{details}'
        f'<langSet xml:lang="zh"><tig><term>{escape(entry.source)}</term></tig></langSet>'
        + (f'<langSet xml:lang="{language}">{translations}</langSet>' if terms else "")
        + "</termEntry>"
    )


class Format(NamedTuple):
    media_type: str
    write: Callable[[Glossary, str], bytes]
    """Takes the glossary and its target language."""


FORMATS = {
    "csv": Format("text/csv; charset=utf-8", lambda glossary, _: write_csv(_table(glossary))),
    "xlsx": Format(
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        lambda glossary, _: write_xlsx(_table(glossary)),
    ),
    "tbx": Format("application/x-tbx+xml", _tbx),
    "json": Format("application/json", _json),
}
