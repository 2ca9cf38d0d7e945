"""How consistent the terms are, counted from their mentions."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Sum
from django.db.models.functions import Greatest

from glossary.mentions import IN_MERGED_TEXT, IN_WORKING_TEXT
from glossary.models import Entry, Mention
from glossary.rulebook import Rulebook
from translation.bulk import update_rows
from translation.models import Edition

ENTRIES_A_COMMIT = 200
MENTIONS_A_COMMIT = 2000


@dataclass(frozen=True)
class Consistency:
    """Figures for a set of terms. "Before" is the merged text and "after" the working text."""

    terms: int
    """Those that have a rendering in the merged text."""
    renderings_before: int
    renderings_after: int
    renderings_per_term_before: float | None
    renderings_per_term_after: float | None
    ltcr_1_before: float | None
    ltcr_1_after: float | None
    term_success_rate: float | None


def consistency(entries: QuerySet[Entry]) -> Consistency:
    rendered = Q(renderings_before__gt=0)
    summed = ["repeats_before", "repeats_after", "like_first_before", "like_first_after"]
    totals = entries.aggregate(
        terms=Count("pk", filter=rendered),
        before=Sum("renderings_before", default=0),
        # A term that is now met only inside longer names still has one rendering.
        after=Sum(Greatest("renderings_after", 1), filter=rendered, default=0),
        **{f"all_{name}": Sum(name) for name in [*summed, "required", "successes"]},
    )

    def ratio(part: str, whole: str) -> float | None:
        return round(totals[part] / totals[whole], 3) if totals[whole] else None

    return Consistency(
        totals["terms"],
        totals["before"],
        totals["after"],
        ratio("before", "terms"),
        ratio("after", "terms"),
        ratio("all_like_first_before", "all_repeats_before"),
        ratio("all_like_first_after", "all_repeats_after"),
        ratio("all_successes", "all_required"),
    )


class _Seen(NamedTuple):
    chapter: int
    rendering: str | None
    source_start: int | None
    chunk: int
    origin: int | None
    doubt: str


def a_commit_of(entries: QuerySet[Entry]) -> list[int]:
    """The ids of the first entry, and of as many more as leave the mentions few."""
    rows = list(entries.values_list("pk", "occurrences")[:ENTRIES_A_COMMIT])
    totals = list(accumulate(occurrences for _, occurrences in rows))
    return [pk for pk, _ in rows[: max(1, bisect_right(totals, MENTIONS_A_COMMIT))]]


def recount(edition: Edition) -> None:
    """Count some of the entries whose mentions or decisions have changed."""
    stale = Entry.objects.filter(pk__in=a_commit_of(edition.entries.filter(needs_recount=True)))
    suggestions = dict(stale.values_list("pk", "mined_suggestion"))
    merged, working = _read(suggestions, IN_MERGED_TEXT), _read(suggestions, IN_WORKING_TEXT)
    rulebook = Rulebook(suggestions)
    update_rows(
        Entry,
        [
            *("needs_recount", "occurrences", "fixable"),
            *("renderings_before", "repeats_before", "like_first_before"),
            *("renderings_after", "repeats_after", "like_first_after"),
            *("required", "successes"),
        ],
        (
            (
                False,
                sum(seen.source_start is not None for seen in merged[pk]),
                sum(seen.rendering not in (None, suggestion) for seen in merged[pk]),
                *_spread(_known(merged[pk], merged[pk])),
                *_spread(_known(working[pk], merged[pk])),
                *_success(pk, working[pk], rulebook),
                pk,
            )
            for pk, suggestion in suggestions.items()
        ),
    )


def _read(entry_ids: Collection[int], text: Q) -> defaultdict[int, list[_Seen]]:
    found = defaultdict(list)
    mentions = Mention.objects.filter(text, entry__in=entry_ids)
    rows = mentions.order_by("chunk__chapter__number", "chunk__position", "start").values_list(
        "entry",
        "chunk__chapter__number",
        "pair__rendering",
        "source_start",
        "chunk",
        "origin",
        "doubt",
    )
    for entry, *seen in rows:
        found[entry].append(_Seen._make(seen))
    return found


def _known(mentions: Sequence[_Seen], merged: Sequence[_Seen]) -> list[str]:
    """The renderings, less the words that the miner doubts are the term at all."""
    doubted = {(seen.chunk, seen.origin, seen.rendering) for seen in merged if seen.doubt}
    return [
        seen.rendering
        for seen in mentions
        if seen.rendering and (seen.chunk, seen.origin, seen.rendering) not in doubted
    ]


def _spread(renderings: Sequence[str]) -> tuple[int, int, int]:
    """Distinct renderings, mentions after the first, and how many of those match the first."""
    later = renderings[1:]
    return len(set(renderings)), len(later), sum(each == renderings[0] for each in later)


def _success(entry: int, mentions: Sequence[_Seen], rulebook: Rulebook) -> tuple[int, int]:
    """Occurrences under a decision, and those that follow it. One with no rendering does not."""
    outcomes = [
        bool(seen.rendering and not rule.objects_to(seen.rendering))
        for seen in mentions
        if seen.source_start is not None and (rule := rulebook.rule(entry, seen.chapter)).wanted
    ]
    return len(outcomes), sum(outcomes)
