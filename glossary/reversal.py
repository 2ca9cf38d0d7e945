"""Remembers what a glossary import did besides deciding, so that all of it can be undone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import QuerySet

from glossary import decisions
from glossary.models import Decision, Entry, Term, TermPair
from translation.bulk import batches, update_rows
from translation.locks import exclusive
from translation.models import Edition


class Change(NamedTuple):
    field: str
    pk: int
    before: object
    """None: the row did not exist."""
    after: object


def _watched(edition: Edition) -> dict[str, QuerySet[Any]]:
    """The rows to look at, by the field that an import may set in them."""
    return {
        **dict.fromkeys(("kind", "gender", "note", "is_pinned"), edition.novel.terms.all()),
        **dict.fromkeys(("mined_suggestion", "mined_reason"), edition.entries.all()),
        "rule": TermPair.objects.filter(entry__edition=edition),
    }


def _state(edition: Edition) -> dict[tuple[str, int], object]:
    return {
        (field, pk): value
        for field, rows in _watched(edition).items()
        for pk, value in rows.values_list("pk", field)
    }


@contextmanager
def recording(edition: Edition, changes: list[Change]) -> Iterator[None]:
    """Add to `changes` what the block does to the edition's terms."""
    before = _state(edition)
    yield
    for key, after in _state(edition).items():
        if after != before.get(key, ""):
            changes.append(Change(*key, before.get(key), after))


@exclusive
def undo_import(edition: Edition, batch: UUID, changes: Sequence[Change], by: User) -> None:
    """Take back an import, except where someone has since changed the same thing."""
    now, watched = _state(edition), _watched(edition)
    restored = defaultdict(list)
    for field, pk, before, after in changes:
        if now.get((field, pk)) == after:
            restored[field].append((type(after)() if before is None else before, pk))
    vouched_for = Term.objects.filter(entries__decisions__in=_other_decisions(edition, batch))
    pinned = list(vouched_for.filter(is_pinned=True).values_list("pk", flat=True))
    for field, rows in restored.items():
        update_rows(watched[field].model, [field], rows)
    update_rows(Term, ["is_pinned"], ((True, pk) for pk in pinned))
    decisions.undo_batch(edition, batch, by)

    created = [pk for field, pk, before, _ in changes if field == "is_pinned" and before is None]
    for some in batches(created, decisions.ENTRIES_A_QUERY):
        # A term stays if the book turned out to hold it, or someone has written about it.
        unused = Term.objects.filter(pk__in=some, is_pinned=False, note="")
        unused = unused.exclude(entries__comments__isnull=False)
        unused.exclude(entries__mentions__isnull=False).delete()
    for some in batches(_entries_touched(edition, changes), decisions.ENTRIES_A_QUERY):
        decisions.reconsider(some)


def _other_decisions(edition: Edition, batch: UUID) -> QuerySet[Decision]:
    live = Decision.objects.filter(entry__edition__novel=edition.novel_id, undone=None)
    return live.exclude(batch=batch).exclude(rendering="")


def _entries_touched(edition: Edition, changes: Sequence[Change]) -> list[int]:
    watched = _watched(edition)
    touched = {(watched[change.field].model, change.pk) for change in changes}
    return list(
        {
            entry
            for entry, term, pair in edition.entries.values_list("pk", "term", "pairs")
            if touched & {(Entry, entry), (Term, term), (TermPair, pair)}
        }
    )
