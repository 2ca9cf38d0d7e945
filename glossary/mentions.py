"""Reads and writes mentions in bulk."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet

from glossary.models import Mention, TermPair
from glossary.proofreading.sightings import Sighting
from translation.bulk import insert_rows, update_rows
from translation.models import Edition

IN_WORKING_TEXT = Q(candidate=None, revision__isnull=False)
IN_MERGED_TEXT = Q(candidate=F("chunk__merged")) | Q(candidate=None, revision=None)
"""Includes the occurrences in passages that have no translation."""

_SPANS = ["source_start", "source_end", "start", "end"]
_ABSENT = (None, None)


class Place(NamedTuple):
    """The text that a mention lies in."""

    chunk: int
    candidate: int | None = None
    revision: int | None = None


def flags(edition: Edition) -> QuerySet[Mention]:
    """The mentions that go against a decision and could not be rewritten safely."""
    return Mention.objects.filter(IN_WORKING_TEXT, ~Q(doubt=""), chunk__edition=edition)


def load(mentions: QuerySet[Mention]) -> defaultdict[int, list[Sighting]]:
    """Mentions as plain data, by chunk id."""
    found = defaultdict(list)
    rows = mentions.values_list("chunk", "entry", "pair__rendering", "doubt", "origin", *_SPANS)
    for chunk, entry, rendering, doubt, origin, source_start, source_end, start, end in rows:
        source = None if source_start is None else (source_start, source_end)
        span = None if start is None else (start, end)
        found[chunk].append(Sighting(entry, source, span, rendering or "", doubt, origin))
    return found


def store(placed: Sequence[tuple[Place, Sighting]], *, by_model: bool = False) -> None:
    pairs = open_pairs({(s.entry, s.rendering) for _, s in placed if s.span})
    insert_rows(
        Mention,
        [*Place._fields, "entry", "pair", "doubt", "origin", "by_model", *_SPANS],
        (
            (
                *place,
                s.entry,
                pairs[s.entry, s.rendering] if s.span else None,
                s.doubt,
                s.span[0] if s.span and place.candidate else s.origin,
                by_model,
                *(s.source or _ABSENT),
                *(s.span or _ABSENT),
            )
            for place, s in placed
        ),
    )


def replace(old: QuerySet[Mention], placed: Sequence[tuple[Place, Sighting]]) -> set[int]:
    """Put mentions in the place of a working text's. Returns the entries that are affected.

    Most have only moved, and keeping their rows spares the indexes.
    """
    stored: defaultdict[tuple[Any, ...], list[tuple[Any, ...]]] = defaultdict(list)
    for row in old.values_list(
        "pk", "revision", "start", "end",
        "entry", "chunk", "pair__rendering", "doubt", "origin", "source_start", "source_end",
    ):  # fmt: skip
        stored[row[4:]].append(row[:4])
    moved, new = [], []
    for place, s in placed:
        rendering = s.rendering if s.span else None
        key = (s.entry, place.chunk, rendering, s.doubt, s.origin, *(s.source or _ABSENT))
        if same := stored.get(key):
            was, now = same.pop(), (place.revision, *(s.span or _ABSENT))
            moved += [(*now, was[0])] if now != was[1:] else []
        else:
            new.append((place, s))
    gone = {row[0]: key[0] for key, rows in stored.items() for row in rows}
    Mention.objects.filter(pk__in=gone).delete()
    update_rows(Mention, ["revision", "start", "end"], moved)
    store(new)
    return {*gone.values(), *(s.entry for _, s in new)}


def open_pairs(wanted: Collection[tuple[int, str]]) -> dict[tuple[int, str], int]:
    """The id of the pair for each entry id and rendering. Missing pairs are created."""
    stored = TermPair.objects.filter(entry__in={entry for entry, _ in wanted})
    ids = {
        (e, rendering): pk for pk, e, rendering in stored.values_list("pk", "entry", "rendering")
    }
    new = [TermPair(entry_id=key[0], rendering=key[1]) for key in sorted(wanted) if key not in ids]
    return ids | {(p.entry_id, p.rendering): p.pk for p in TermPair.objects.bulk_create(new)}
