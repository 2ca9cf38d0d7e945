"""Mentions in context, in both languages."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import F, QuerySet, TextField, Value
from django.db.models.functions import Coalesce

from glossary.models import Entry, Mention

SOURCE_REACH, TEXT_REACH = 32, 120


class Excerpt(NamedTuple):
    before: str
    hit: str
    after: str


@dataclass(frozen=True)
class Line:
    mention: Mention
    chunk: int
    chapter: int
    draft: str | None
    source: Excerpt
    text: Excerpt


def in_book(entry: Entry, pair: int | None = None) -> QuerySet[Mention]:
    """A rendering's mentions in the drafts or, with none given, the term's in the book as it is."""
    if pair:
        mentions = entry.mentions.filter(pair=pair, revision=None)
    else:
        mentions = entry.mentions.filter(candidate=None)
    return mentions.order_by("chunk__chapter_id", "chunk__position", "start", "pk")


def lines(mention_ids: Iterable[int]) -> list[Line]:
    ids = list(mention_ids)
    rows = Mention.objects.filter(pk__in=ids).annotate(
        number=F("chunk__chapter__number"),
        draft=F("candidate__draft__name"),
        source=F("chunk__source"),
        text=Coalesce("candidate__text", "revision__text", Value(""), output_field=TextField()),
    )
    found = {
        m.pk: Line(
            m,
            m.chunk_id,
            m.number,
            m.draft,
            excerpt(m.source, m.source_start, m.source_end, _share(m.start, m.text), SOURCE_REACH),
            excerpt(m.text, m.start, m.end, _share(m.source_start, m.source), TEXT_REACH),
        )
        for m in rows
    }
    return [found[pk] for pk in ids if pk in found]


def _share(offset: int | None, text: str) -> float:
    return (offset or 0) / max(1, len(text))


def excerpt(
    text: str, start: int | None, end: int | None, share: float = 0, reach: int = TEXT_REACH
) -> Excerpt:
    """The text around a span or, with no span, around the place opposite the other side's."""
    if start is None or end is None:
        start = end = int(share * len(text))
    before, after = text[:start].lstrip(), text[end:].rstrip()
    if len(before) > reach:
        before = "…" + before[-reach:].split(" ", 1)[-1]
    if len(after) > reach:
        after = after[:reach].rsplit(" ", 1)[0] + "…"
    return Excerpt(before, text[start:end], after)
