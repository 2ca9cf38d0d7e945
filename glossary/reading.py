"""Passages as the reader shows them: terms marked, and flags with their proposed changes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import F, Q

from glossary.concordance import excerpt
from glossary.free_marks import FreeMark, free_mark
from glossary.mentions import IN_WORKING_TEXT
from glossary.models import Entry, Mention
from glossary.proofreading import passages
from glossary.proofreading.correction import Finding
from translation.models import Chunk, Edition, Revision
from translation.text.spans import Span, WordDiff, overlap

FLAGGED = "flagged"
FLAG_REACH = 40

Mark = tuple[int, int, int, str]
"""A start, an end, an entry id and a status."""


class Piece(NamedTuple):
    text: str
    entry: int | None = None
    status: str = ""
    """A term's status or, for other text, the element that marks it: del, ins or mark."""


class Flag(NamedTuple):
    start: int
    reason: str
    change: list[Piece]
    has_proposal: bool


@dataclass(frozen=True)
class Row:
    chunk: Chunk
    source: list[Piece]
    text: list[Piece]
    flags: list[Flag]

    @property
    def free_mark(self) -> FreeMark | None:
        return free_mark(self.chunk)

    @property
    def is_left_out(self) -> bool:
        chunk = self.chunk
        return bool(
            chunk.head and chunk.source.strip() and not (chunk.text.strip() or chunk.problem)
        )


def rows(edition: Edition, chunk_ids: Iterable[int]) -> list[Row]:
    ids = list(chunk_ids)
    chunks = (
        edition.chunks.select_related("head__free_mark")
        .prefetch_related("footnotes")
        .annotate(number=F("chapter__number"))
        .in_bulk(ids)
    )
    in_source: defaultdict[int, list[Mark]] = defaultdict(list)
    in_text: defaultdict[int, list[Mark]] = defaultdict(list)
    flagged = set()
    mentions = Mention.objects.filter(chunk__in=ids, candidate=None).filter(
        ~IN_WORKING_TEXT | Q(revision=F("chunk__head"))
    )
    for chunk, entry, status, doubt, *offsets in mentions.values_list(
        "chunk", "entry", "entry__status", "doubt", "source_start", "source_end", "start", "end"
    ):
        if doubt:
            flagged.add(chunk)
        for marks, (start, end) in (in_source, offsets[:2]), (in_text, offsets[2:]):
            if start is not None and end is not None and status in Entry.TERMS:
                marks[chunk].append((start, end, entry, FLAGGED if doubt else status))

    flags = {}
    for passage in passages.load(edition, edition.chunks.filter(pk__in=flagged)):
        outcome = passage.corrected()
        flags[passage.chunk.pk] = [_flag(finding, outcome.base) for finding in outcome.flags]
    return [
        Row(
            chunks[pk],
            _pieces(chunks[pk].source, in_source[pk]),
            _pieces(chunks[pk].text, in_text[pk]),
            flags.get(pk, []),
        )
        for pk in ids
        if pk in chunks
    ]


def diff(old: str, new: str) -> list[Piece]:
    """Two texts as one, with the words that went and those that came marked."""
    pieces, position = [], 0
    for was, now in WordDiff(old, new).changes:
        pieces += [
            Piece(old[position : was[0]]),
            Piece(old[slice(*was)], status="del"),
            Piece(new[slice(*now)], status="ins"),
        ]
        position = was[1]
    return [piece for piece in [*pieces, Piece(old[position:].rstrip())] if piece.text]


def history(chunk: Chunk) -> list[tuple[Revision, list[Piece]]]:
    """Each revision as a diff from the one before, newest first."""
    revisions = list(chunk.revisions.select_related("author").order_by("number"))
    before = [*revisions[:1], *revisions]
    return [(new, diff(old.text, new.text)) for old, new in zip(before, revisions, strict=False)][
        ::-1
    ]


def highlight(text: str, spans: Iterable[Span]) -> list[Piece]:
    return _pieces(text, [(start, end, 0, "mark") for start, end in spans])


def _flag(finding: Finding, base: str) -> Flag:
    patch = finding.patch(base, finding.edit)
    before, old, after = excerpt(base, patch.start, patch.end, reach=FLAG_REACH)
    change = [Piece(old, status="del"), Piece(" "), Piece(patch.new, status="ins")]
    pieces = [
        Piece(before),
        *(change if finding.edit else [Piece(old, status="mark")]),
        Piece(after),
    ]
    return Flag(finding.span[0], finding.doubt, pieces, finding.edit is not None)


def _pieces(text: str, marks: Sequence[Mark]) -> list[Piece]:
    """Cut a text at its marks. Of two that overlap, a flag or else the longer one is shown."""
    shown: list[Mark] = []
    for mark in sorted(marks, key=lambda m: (m[3] != FLAGGED, m[0] - m[1])):
        if not any(overlap(mark[:2], other[:2]) for other in shown):
            shown.append(mark)
    pieces, position = [], 0
    for start, end, entry, status in sorted(shown):
        pieces += [Piece(text[position:start]), Piece(text[start:end], entry, status)]
        position = end
    return [*pieces, Piece(text[position:].rstrip())]
