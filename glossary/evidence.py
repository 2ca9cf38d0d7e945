"""A term's renderings, with where and how often each is used."""

import json
from collections import Counter
from dataclasses import dataclass, field

from django.db.models import Count, Min

from glossary.mining.findings import Kind
from glossary.models import Entry, TermPair
from translation.prose import list_chapters, ranges


@dataclass
class Usage:
    pair: TermPair
    now: int = 0
    """Mentions in the working text."""
    chapters: list[int] = field(default_factory=list)
    """Those in which the working text has it."""
    would_change: int = 0
    """Mentions that choosing it would rewrite."""
    drafts: Counter[str] = field(default_factory=Counter)
    example: int | None = None
    """The id of one mention in a draft."""

    @property
    def by_draft(self) -> list[tuple[str, int]]:
        return sorted(self.drafts.items())

    @property
    def as_parameter(self) -> str:
        return json.dumps({"rendering": self.pair.rendering})

    @property
    def where(self) -> str:
        return list_chapters(self.chapters)

    @property
    def strip(self) -> str:
        """An SVG path with a unit square for each chapter."""
        spans = ranges(number for number in self.chapters if number)
        return "".join(f"M{first - 1} 0H{last}V1H{first - 1}z" for first, last in spans)


def usages(entry: Entry) -> list[Usage]:
    """The suggestion first, then the commonest. A decision doesn't change the order."""
    located = entry.mentions.exclude(pair=None)
    working = located.filter(candidate=None).values_list("pair", "chunk__chapter__number")
    in_drafts = located.exclude(candidate=None).values_list("pair", "candidate__draft__name")
    found = {pair.pk: Usage(pair) for pair in entry.pairs.order_by("pk")}
    # A job may add a rendering between these queries. It is shown the next time.
    for pair, chapter, count in working.annotate(Count("pk")):
        if usage := found.get(pair):
            usage.now += count
            usage.chapters.append(chapter)
    for pair, draft, count, example in in_drafts.annotate(Count("pk"), Min("pk")):
        if usage := found.get(pair):
            usage.drafts[draft or "editor"] = count
            usage.example = usage.example or example

    offered = {entry.suggestion, entry.rendering}
    listed = [
        usage
        for usage in found.values()
        if usage.now or usage.drafts or usage.pair.rule or usage.pair.rendering in offered
    ]
    listed += [
        Usage(TermPair(entry=entry, rendering=rendering))
        for rendering in dict.fromkeys([entry.suggestion, _transliteration(entry)])
        if rendering and all(usage.pair.rendering != rendering for usage in listed)
    ]
    changeable = [usage for usage in listed if usage.pair.rule != TermPair.Rule.ALLOWED]
    for usage in listed:
        usage.would_change = sum(other.now for other in changeable if other is not usage)
    return sorted(listed, key=lambda u: (u.pair.rendering != entry.suggestion, -u.drafts.total()))


def _transliteration(entry: Entry) -> str:
    """A name's pinyin is what people type most, so it is offered even if no draft has it."""
    is_name = entry.term.kind in (Kind.person, Kind.place)
    return entry.term.pinyin if is_name and entry.edition.language != "ru" else ""
