"""People's corrections of the miner, kept as rules so that they survive the next extraction."""

from django.contrib.auth.models import User
from django.db.models import Max, QuerySet

from glossary import decisions, mentions
from glossary.mentions import Place
from glossary.mining.script import simplified
from glossary.models import Entry, Mention, Reassignment, Term
from glossary.proofreading.sightings import Sighting
from glossary.terms import open_entries
from translation.errors import InputError
from translation.locks import exclusive
from translation.models import Chunk, Edition


@exclusive
def add_term(edition: Edition, source: str, rendering: str, by: User) -> Entry:
    """Have the next extraction look for a term. A rendering, if given, is decided."""
    entry = open_entries(edition, [source])[source]
    if not edition.novel.chapters.filter(text__contains=source).exists() and not entry.occurrences:
        raise InputError(f"{source} does not occur in the novel.")
    if entry.status == Entry.Status.RETIRED:
        raise InputError(f"{source} was merged or replaced. Undo that to have it back.")
    Term.objects.filter(pk=entry.term_id).update(is_pinned=True)
    Entry.objects.filter(pk=entry.pk).update(is_located=False)
    if rendering and rendering != entry.rendering:
        decisions.decide(entry, rendering, by, seen=0)
    return entry


@exclusive
def fix_boundaries(entry: Entry, source: str, by: User) -> Entry:
    """Replace a term that the miner cut too long or too short."""
    if simplified(source) == entry.term.key:
        raise InputError("That is the term as it stands.")
    successor = add_term(entry.edition, source, "", by)
    if entry.rendering and successor.status == Entry.Status.OPEN:
        decisions.decide(successor, entry.rendering, by)
    old, new = entry.term, successor.term
    new.kind, new.gender, new.note = (
        new.kind or old.kind,
        new.gender or old.gender,
        new.note or old.note,
    )
    decisions.describe(new)
    _record(Reassignment(entry=entry, author=by))
    return successor


@exclusive
def give_away(entry: Entry, rendering: str, owner: str, by: User) -> Entry:
    """Move a rendering, or with none given the whole term, to the term that `owner` names."""
    others = entry.edition.entries.filter(status__in=Entry.TERMS).exclude(pk=entry.pk)
    target = others.filter(term__key=simplified(owner)).order_by("term__sense").first()
    if target is None:
        raise InputError(f"There is no other term {owner}. Add it first.")
    _record(Reassignment(entry=entry, rendering=rendering, target=target, author=by))
    return target


@exclusive
def split(entry: Entry, rendering: str, by: User) -> Entry:
    """Make a second term of the same string, for the mentions that have this rendering."""
    old = entry.term
    last = old.novel.terms.filter(key=old.key).aggregate(last=Max("sense"))["last"]
    term = old.novel.terms.create(source=old.source, key=old.key, pinyin=old.pinyin, sense=last + 1)
    target = entry.edition.entries.create(
        term=term, is_located=True, mined_suggestion=rendering, mined_reason=f"Split off by {by}."
    )
    _record(Reassignment(entry=entry, rendering=rendering, target=target, author=by))
    return target


@exclusive
def remove_rendering(entry: Entry, rendering: str, by: User) -> None:
    _record(Reassignment(entry=entry, rendering=rendering, author=by))


@exclusive
def exclude(mention: Mention, by: User) -> None:
    """Say that one mention is not the term."""
    candidate = mention.candidate_id or mention.chunk.merged_id
    if mention.origin is None:
        raise InputError("This mention was typed by a person. Edit the passage instead.")
    _record(
        Reassignment(entry=mention.entry, candidate_id=candidate, start=mention.origin, author=by)
    )


@exclusive
def undo(reassignment: Reassignment) -> None:
    """Withdraw a correction. The next extraction puts the mentions back."""
    entry_ids = _entry_ids(reassignment)
    reassignment.delete()
    Entry.objects.filter(pk__in=entry_ids).update(is_located=False)
    mentioning = Mention.objects.filter(entry__in=entry_ids).values("chunk")
    Chunk.objects.filter(pk__in=mentioning, due__gt=Chunk.Due.EXTRACT).update(due=Chunk.Due.EXTRACT)
    decisions.reconsider(entry_ids)


def replay(edition: Edition, mined: QuerySet[Mention]) -> None:
    """Correct freshly mined mentions."""
    earlier = Reassignment.objects.filter(entry__edition=edition).order_by("pk")
    for reassignment in earlier.select_related("entry__term", "target__term"):
        _apply(reassignment, mined)


def replaced_terms(edition: Edition) -> list[str]:
    """The strings that the miner must no longer take for terms."""
    replaced = Reassignment.objects.filter(
        entry__edition=edition, rendering="", candidate=None, target=None
    )
    return list(replaced.values_list("entry__term__key", flat=True))


def _record(reassignment: Reassignment) -> None:
    if reassignment.rendering:
        decisions.require_not_decided(reassignment.entry, reassignment.rendering)
    reassignment.save()
    entry_ids = _entry_ids(reassignment)
    Term.objects.filter(entries__in=entry_ids).update(is_pinned=True)
    _apply(reassignment, Mention.objects.filter(revision=None))
    decisions.reconsider(entry_ids)


def _entry_ids(reassignment: Reassignment) -> list[int]:
    return list(filter(None, [reassignment.entry_id, reassignment.target_id]))


def _apply(reassignment: Reassignment, among: QuerySet[Mention]) -> None:
    entry, target = reassignment.entry, reassignment.target
    taken = among.filter(entry=entry)
    if reassignment.candidate_id:
        taken.filter(candidate=reassignment.candidate_id, start=reassignment.start).delete()
    elif not reassignment.rendering and target:
        _move(taken, target)
    elif not reassignment.rendering:
        taken.delete()
    elif target and target.term.key == entry.term.key:
        _move(taken.filter(pair__rendering=reassignment.rendering), target)
    else:
        _disown(taken.filter(pair__rendering=reassignment.rendering), target)


def _move(taken: QuerySet[Mention], target: Entry) -> None:
    renderings = taken.exclude(pair=None).values_list("pair__rendering", flat=True).distinct()
    keys = {(target.pk, rendering) for rendering in renderings}
    pairs = mentions.open_pairs(keys)
    for key in keys:
        taken.filter(pair__rendering=key[1]).update(entry=target, pair=pairs[key])
    taken.filter(pair=None).update(entry=target)


def _disown(taken: QuerySet[Mention], target: Entry | None) -> None:
    """The translation's words go to someone else. The Chinese is still this term."""
    if target:
        rows = taken.values_list("chunk", "candidate", "start", "end", "pair__rendering")
        mentions.store(
            [
                (Place(chunk, candidate), Sighting(target.pk, None, (start or 0, end or 0), words))
                for chunk, candidate, start, end, words in rows
            ]
        )
    taken.filter(source_start=None).delete()
    taken.update(pair=None, start=None, end=None, origin=None, doubt="")
