"""The review queue: terms in order of how many mentions a decision would fix."""

from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum, TextField, Value
from django.db.models.functions import Replace

from glossary.mining.script import simplified
from glossary.models import Entry, Mention, TermPair
from translation.models import Edition


@dataclass(frozen=True)
class Queue:
    entries: QuerySet[Entry]

    @classmethod
    def of(
        cls, edition: Edition, q: str = "", status: str = "", kind: str = "", chapter: int = 0
    ) -> "Queue":
        entries = edition.entries.select_related("term").order_by("-fixable", "-occurrences", "pk")
        if status:
            entries = entries.filter(status=status)
        else:
            entries = entries.exclude(status=Entry.Status.RETIRED)
        if chapter:
            chunks = edition.chunks.filter(chapter__number=chapter)
            mentions = Mention.objects.filter(chunk__in=chunks)
            entries = entries.filter(pk__in=mentions.values("entry"))
        if kind:
            entries = entries.filter(term__kind=kind)
        if q:
            rendered = TermPair.objects.filter(entry=OuterRef("pk"), rendering__icontains=q)
            sound = Replace("term__pinyin", Value(" "), output_field=TextField())
            entries = entries.alias(sound=sound).filter(
                Q(term__key__contains=simplified(q))
                | Q(sound__icontains=q.replace(" ", ""))
                | Exists(rendered)
            )
        return cls(entries)

    def position(self, entry: Entry) -> int:
        return self.entries.filter(_ahead_of(entry)).count()

    def before(self, entry: Entry) -> Entry | None:
        return self.entries.filter(_ahead_of(entry)).last()

    def after(self, entry: Entry) -> QuerySet[Entry]:
        return self.entries.exclude(_ahead_of(entry)).exclude(pk=entry.pk)

    def next_open(self, entry: Entry | None = None) -> Entry | None:
        entries = self.after(entry) if entry else self.entries
        return entries.filter(status=Entry.Status.OPEN).first()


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


def _ahead_of(entry: Entry) -> Q:
    return (
        Q(fixable__gt=entry.fixable)
        | Q(fixable=entry.fixable, occurrences__gt=entry.occurrences)
        | Q(fixable=entry.fixable, occurrences=entry.occurrences, pk__lt=entry.pk)
    )
