"""A term's renderings, with where and how often each is used."""

from collections import Counter
from dataclasses import dataclass, field

from django.db.models import Count, Min

from glossary.models import Entry, TermPair


@dataclass
class Usage:
    pair: TermPair
    now: int = 0
    """Mentions in the working text."""
    drafts: Counter[str] = field(default_factory=Counter)
    example: int | None = None
    """The id of one mention in a draft."""

    @property
    def by_draft(self) -> list[tuple[str, int]]:
        return sorted(self.drafts.items())


def usages(entry: Entry) -> list[Usage]:
    """The suggestion first, then the commonest. A decision doesn't change the order."""
    found = {pair.pk: Usage(pair) for pair in entry.pairs.order_by("pk")}
    located = entry.mentions.exclude(pair=None)
    for pair, count in located.exclude(revision=None).values_list("pair").annotate(Count("pk")):
        found[pair].now = count
    in_drafts = located.filter(revision=None).values_list("pair", "candidate__draft__name")
    for pair, draft, count, example in in_drafts.annotate(Count("pk"), Min("pk")):
        found[pair].drafts[draft or "editor"] = count
        found[pair].example = found[pair].example or example

    offered = {entry.suggestion, entry.rendering}
    listed = [
        usage
        for usage in found.values()
        if usage.now or usage.drafts or usage.pair.rule or usage.pair.rendering in offered
    ]
    if entry.suggestion and all(usage.pair.rendering != entry.suggestion for usage in listed):
        listed.append(Usage(TermPair(entry=entry, rendering=entry.suggestion)))
    return sorted(listed, key=lambda u: (u.pair.rendering != entry.suggestion, -u.drafts.total()))
