"""The review queue: terms in order of how many mentions a decision would fix."""

from dataclasses import dataclass
from functools import reduce
from operator import or_

from django.core.paginator import Page, Paginator
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum, TextField, Value
from django.db.models.functions import Replace

from glossary.mining.script import simplified
from glossary.models import Entry, Mention, TermPair
from translation.models import Edition

ORDER = ("-fixable", "-occurrences", "pk")
TERMS_A_PAGE = 50
FEW = 200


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
        # Testing entry by entry lets a query stop once it has a page of them.
        entries = entries.alias(
            sound=Replace("term__pinyin", Value(" "), output_field=TextField())
        ).filter(
            Q(term__key__contains=simplified(q))
            | Q(sound__icontains=q.replace(" ", ""))
            | Exists(TermPair.objects.filter(in_any_case, entry=OuterRef("pk")))
        )
    return entries


@dataclass(frozen=True)
class Stretch:
    """A page of the queue, and the ids of the terms on either side of the one that is open."""

    page: "Page[int]"
    ids: list[int]
    previous: int | None
    next: int | None


class Queue:
    """Some entries in order. It can place an entry that is not among them."""

    def __init__(self, entries: QuerySet[Entry]) -> None:
        # A search that finds little has read every term, and once is enough.
        found = list(entries.values_list("pk", flat=True)[:FEW])
        few = Entry.objects.filter(pk__in=found).select_related("term").order_by(*ORDER)
        self._entries = few if len(found) < FEW else entries

    def next_open(self, after: Entry | None) -> Entry | None:
        entries = self._entries.filter(status=Entry.Status.OPEN)
        return (entries.exclude(_ahead_of(after) | Q(pk=after.pk)) if after else entries).first()

    def stretch(self, entry: Entry | None, page_number: str | None = None) -> Stretch:
        """The page that has an entry or, with none, that of a number, open at its first term."""
        ahead = Count("pk", filter=_ahead_of(entry) if entry else None)
        counts = self._entries.aggregate(total=Count("pk"), ahead=ahead)
        pages = Paginator(range(counts["total"]), TERMS_A_PAGE)
        page = pages.get_page(counts["ahead"] // TERMS_A_PAGE + 1 if entry else page_number)
        start = (page.number - 1) * TERMS_A_PAGE
        position, first = counts["ahead"] if entry else start, max(0, start - 1)
        near = self._entries.values_list("pk", flat=True)[first : start + TERMS_A_PAGE + 1]
        ids = dict(enumerate(near, first))
        # A job may have moved the entry since it was read, so its neighbours are others than it.
        own = entry.pk if entry else ids.get(start)
        others = {place: pk for place, pk in ids.items() if pk != own}
        return Stretch(
            page,
            [ids[place] for place in page if place in ids],
            previous=others.get(position - 1) or others.get(position - 2),
            next=others.get(position) or others.get(position + 1),
        )


def _ahead_of(entry: Entry) -> Q:
    as_common = Q(occurrences=entry.occurrences, pk__lt=entry.pk)
    as_fixable = Q(fixable=entry.fixable) & (Q(occurrences__gt=entry.occurrences) | as_common)
    return Q(fixable__gt=entry.fixable) | as_fixable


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
