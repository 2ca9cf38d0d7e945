"""Keeps each suggestion in step with what people have decided or forbidden."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Coalesce

from glossary.mining.findings import Kind
from glossary.models import Entry, Reassignment, Term, TermPair
from glossary.names import MAX_LENGTH, Name, in_keeping
from translation.bulk import update_rows


def with_relatives(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """Some entries, and those for the other names of the same people and things."""
    rows = entries.values_list("edition", Coalesce("term__full_name", "term"))
    editions, roots = {edition for edition, _ in rows}, {root for _, root in rows}
    return Entry.objects.filter(edition__in=editions, term__in=family(roots))


def family(full_names: Iterable[int]) -> QuerySet[Term]:
    """Some terms, given by id, and their other names."""
    return Term.objects.filter(Q(pk__in=full_names) | Q(full_name__in=full_names))


def refresh(entries: QuerySet[Entry]) -> None:
    """Work out the suggestions of entries, which must include their relatives."""
    by_id = entries.select_related("term").order_by("pk").in_bulk()
    forbidden = TermPair.objects.filter(entry__in=by_id, rule=TermPair.Rule.FORBIDDEN)
    disowned = Reassignment.objects.filter(entry__in=by_id).exclude(rendering="")
    banned = {
        pair for rows in (forbidden, disowned) for pair in rows.values_list("entry", "rendering")
    }
    families = defaultdict(list)
    for entry in by_id.values():
        families[entry.term.full_name_id or entry.term_id].append(entry)
    rows = []
    for relatives in families.values():
        for entry in relatives:
            suggestion = _suggest(entry, relatives)
            if (entry.pk, suggestion[0]) in banned:
                suggestion = _commonest_permitted(entry)
            if suggestion != (entry.suggestion, entry.reason):
                rows.append((suggestion[0][:MAX_LENGTH], suggestion[1], entry.pk))
    update_rows(Entry, ["suggestion", "reason"], rows)


def _suggest(entry: Entry, relatives: Sequence[Entry]) -> tuple[str, str]:
    suggestion, reason = entry.mined_suggestion, entry.mined_reason
    for other in relatives:
        if other is entry or not other.rendering or other.term.kind != Kind.person:
            continue
        matching = in_keeping(
            Name(entry.term.key, entry.term.pinyin, suggestion),
            Name(other.term.key, other.term.pinyin, other.rendering),
        )
        if matching not in (suggestion, other.rendering):
            suggestion, reason = matching, f"Matches “{other.rendering}”, decided for {other}."
    return suggestion, reason


def _commonest_permitted(entry: Entry) -> tuple[str, str]:
    pairs = entry.pairs.exclude(rule=TermPair.Rule.FORBIDDEN).annotate(uses=Count("mentions"))
    pairs = pairs.exclude(rendering__in=entry.reassignments.values("rendering"))
    pair = pairs.order_by("-uses", "pk").first()
    return (pair.rendering, "The commonest rendering that is left.") if pair else ("", "")
