"""The review queue: terms in order of how many mentions a decision would fix."""

from dataclasses import dataclass
from functools import reduce
from operator import or_

from django.db.models import Count, Q, QuerySet, Sum, TextField, Value
from django.db.models.functions import Replace

from glossary.mining.script import simplified
from glossary.models import Entry, Mention, TermPair
from translation.models import Edition

ORDER = ("-fixable", "-occurrences", "pk")


def filtered(
    edition: Edition, q: str = "", status: str = "", kind: str = "", chapter: int = 0
) -> QuerySet[Entry]:
    entries = edition.entries.select_related("term").order_by(*ORDER)
    if status:
        entries = entries.filter(status=status)
    else:
        entries = entries.exclude(status=Entry.Status.RETIRED)
    if kind:
        entries = entries.filter(term__kind=kind)
    if chapter:
        chunks = edition.chunks.filter(chapter__in=edition.novel.chapters.filter(number=chapter))
        entries = entries.filter(pk__in=Mention.objects.filter(chunk__in=chunks).values("entry"))
    if q:
        # SQLite ignores case in ASCII alone.
        cases = {q} if q.isascii() else {q, q.lower(), q.capitalize(), q.title()}
        in_any_case = reduce(or_, (Q(rendering__icontains=case) for case in cases))
        rendered = TermPair.objects.filter(in_any_case).values("entry")
        terms = edition.novel.terms.alias(
            sound=Replace("pinyin", Value(" "), output_field=TextField())
        ).filter(Q(key__contains=simplified(q)) | Q(sound__icontains=q.replace(" ", "")))
        entries = entries.filter(Q(term__in=terms) | Q(pk__in=rendered))
    return entries


class Queue:
    """The order of some entries, read once. It can place an entry that is not among them."""

    def __init__(self, entries: QuerySet[Entry]) -> None:
        self._entries = entries
        self._statuses = dict(entries.values_list("pk", "status"))
        self.ids = list(self._statuses)

    def position(self, entry: Entry) -> int:
        if entry.pk in self._statuses:
            return self.ids.index(entry.pk)
        as_common = Q(occurrences=entry.occurrences, pk__lt=entry.pk)
        as_fixable = Q(fixable=entry.fixable) & (Q(occurrences__gt=entry.occurrences) | as_common)
        ahead = self._entries.filter(Q(fixable__gt=entry.fixable) | as_fixable).count()
        return min(ahead, len(self.ids))

    def before(self, entry: Entry) -> int | None:
        position = self.position(entry)
        return self.ids[position - 1] if position else None

    def after(self, entry: Entry | None, status: str = "") -> int | None:
        """The id of the next entry, with this status if one is given. None starts at the top."""
        ids = self.ids[self.position(entry) :] if entry else self.ids
        own = entry.pk if entry else None
        return next((pk for pk in ids if pk != own and status in ("", self._statuses[pk])), None)


@dataclass(frozen=True)
class Tally:
    open: int
    decided: int
    inconsistent: int
    """Mentions that differed from their term's suggestion."""
    settled: int

    @classmethod
    def of(cls, edition: Edition) -> "Tally":
        is_open = Q(status=Entry.Status.OPEN)
        return cls(
            **edition.entries.aggregate(
                open=Count("pk", filter=is_open),
                decided=Count("pk", filter=Q(status=Entry.Status.DECIDED)),
                inconsistent=Sum("fixable", default=0),
                settled=Sum("fixable", filter=~is_open, default=0),
            )
        )

    @property
    def percent(self) -> int:
        return 100 * self.settled // self.inconsistent if self.inconsistent else 100
