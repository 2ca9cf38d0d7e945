"""Records people's choices. Proofreading then applies them."""

from collections.abc import Collection, Sequence
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils import timezone

from glossary import suggestions
from glossary.mentions import IN_WORKING_TEXT, open_pairs
from glossary.models import Decision, Entry, Mention, Reassignment, Term, TermPair
from translation.bulk import batches, update_rows
from translation.errors import InputError
from translation.jobs.leases import Lease
from translation.locks import exclusive
from translation.models import Edition

ENTRIES_A_QUERY = 1000


@exclusive
def decide(
    entry: Entry,
    rendering: str,
    by: User | None,
    *,
    seen: int | None = None,
    first_chapter: int | None = None,
    last_chapter: int | None = None,
) -> Decision:
    """Choose a rendering or, with an empty one, say that this is not a term.

    `seen` is the id of the newest decision in force that the person knew of, or 0 for none.
    """
    if not Entry.objects.filter(pk=entry.pk).exclude(status=Entry.Status.RETIRED).exists():
        raise InputError(f"{entry} was merged or replaced, so “{rendering}” was not recorded.")
    newest = entry.decisions.filter(undone=None).last()
    if seen is not None and newest and newest.pk > seen:
        raise InputError(
            f"{newest.author or 'An import'} has just decided {newest}. "
            f"To overrule that with “{rendering or 'not a term'}”, choose it again."
        )
    if entry.pairs.filter(rendering=rendering, rule=TermPair.Rule.FORBIDDEN).exists():
        raise InputError(f"“{rendering}” is forbidden for {entry}. Lift that first.")
    decision = Decision(
        entry=entry,
        rendering=rendering,
        author=by,
        first_chapter=first_chapter,
        last_chapter=last_chapter,
    )
    record([decision])
    return decision


def record(decisions: Sequence[Decision]) -> None:
    """Save decisions as one, so that they can be undone as one. Their novel must be locked."""
    together = uuid4() if len(decisions) > 1 else None
    for decision in decisions:
        decision.batch = decision.batch or together
    for batch in batches(decisions, ENTRIES_A_QUERY):
        Decision.objects.bulk_create(batch)
        chosen = {(d.entry_id, d.rendering) for d in batch if d.rendering}
        open_pairs(chosen)
        Term.objects.filter(entries__in=[entry for entry, _ in chosen]).update(is_pinned=True)
        reconsider([decision.entry_id for decision in batch])


@exclusive
def undo(decision: Decision, by: User) -> None:
    _undo(Decision.objects.filter(pk=decision.pk), by)


@exclusive
def undo_batch(edition: Edition, batch: UUID, by: User) -> None:
    _undo(Decision.objects.filter(entry__edition=edition, batch=batch), by)


def _undo(decisions: QuerySet[Decision], by: User) -> None:
    entry_ids = list(decisions.values_list("entry", flat=True))
    decisions.filter(undone=None).update(undone=timezone.now(), undone_by=by)
    for batch in batches(entry_ids, ENTRIES_A_QUERY):
        reconsider(batch)


@exclusive
def set_rule(entry: Entry, rendering: str, rule: str) -> None:
    """Allow a rendering beside the decided one, forbid it or, with an empty rule, do neither."""
    if rule == TermPair.Rule.FORBIDDEN:
        require_not_decided(entry, rendering)
    entry.pairs.update_or_create(rendering=rendering, defaults={"rule": rule})
    Term.objects.filter(entries=entry).update(is_pinned=True)
    reconsider([entry.pk])


@exclusive
def describe(term: Term) -> None:
    """Save a term's kind, gender and note. The first two bear on its grammar in every edition."""
    term.is_pinned = True
    term.save(update_fields=["kind", "gender", "note", "is_pinned"])
    reconsider(list(term.entries.values_list("pk", flat=True)))


def require_not_decided(entry: Entry, rendering: str) -> None:
    if entry.decisions.filter(rendering=rendering, undone=None).exists():
        raise InputError(f"“{rendering}” is decided for {entry}. Undo that first.")


def reconsider(entry_ids: Collection[int]) -> None:
    """Bring up to date all that follows from some entries' decisions and rules."""
    whole_book = Decision.objects.filter(
        entry__in=entry_ids, undone=None, first_chapter=None, last_chapter=None
    )
    latest = dict(whole_book.order_by("pk").values_list("entry", "rendering"))
    update_rows(
        Entry,
        ["status", "rendering", "needs_recount", "is_applied"],
        ((_status(latest.get(pk)), latest.get(pk, ""), True, False, pk) for pk in entry_ids),
    )
    emptied = Reassignment.objects.filter(entry__in=entry_ids, rendering="", candidate=None)
    retired = Entry.objects.filter(pk__in=emptied.values("entry"))
    retired.update(status=Entry.Status.RETIRED, rendering="")
    suggestions.refresh(suggestions.with_relatives(Entry.objects.filter(pk__in=entry_ids)))


def acceptable(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """Those that have a suggestion, and no decision even for a part of the book."""
    untouched = entries.exclude(pk__in=Decision.objects.filter(undone=None).values("entry"))
    return untouched.filter(status=Entry.Status.OPEN).exclude(suggestion="")


def accept(entries: QuerySet[Entry], by: User | None, batch: UUID | None = None) -> list[Decision]:
    """Decide entries as suggested. Their novel must be locked."""
    origin = Decision.Origin.SUGGESTION
    made = [
        Decision(entry_id=pk, rendering=suggestion, author=by, origin=origin, batch=batch)
        for pk, suggestion in acceptable(entries).values_list("pk", "suggestion")
    ]
    record(made)
    return made


def accept_suggestions(lease: Lease) -> None:
    """Stage: decide every untouched term as suggested."""
    entries, batch = lease.edition.entries.all(), uuid4()
    # Full names go first, so that the suggestions for short ones can follow them.
    for some in (entries.filter(term__full_name=None), entries):
        with lease.commit():
            accept(some, lease.run.started_by, batch)


def clashes(edition: Edition) -> QuerySet[Entry]:
    """Entries that were given the same rendering as another."""
    decided = edition.entries.filter(status=Entry.Status.DECIDED)
    shared = decided.values("rendering").annotate(terms=Count("pk")).filter(terms__gt=1)
    clashing = decided.filter(rendering__in=shared.values("rendering"))
    return clashing.select_related("term").order_by("rendering", "pk")


def unmatched(edition: Edition) -> QuerySet[Entry]:
    """Decided entries that occur in translated passages, where no words are even suspected."""
    located = Mention.objects.filter(IN_WORKING_TEXT, entry=OuterRef("pk"), pair__isnull=False)
    decided = edition.entries.filter(status=Entry.Status.DECIDED, required__gt=0)
    return decided.filter(~Exists(located), renderings_before=0).select_related("term")


def _status(rendering: str | None) -> str:
    if rendering is None:
        return Entry.Status.OPEN.value
    return (Entry.Status.DECIDED if rendering else Entry.Status.REJECTED).value
