"""What the miner is given."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q

from glossary import reassigning
from glossary.mining.findings import KnownTerm, Passage
from glossary.models import Decision, Entry, Mention, Reassignment, TermPair
from translation.models import Candidate, Edition


@dataclass(frozen=True)
class Sheet:
    """A chunk as the miner sees it, with the candidate behind each of its texts."""

    chunk: int
    passage: Passage
    candidates: Sequence[int | None]


def read_sheets(edition: Edition, chapters: set[int]) -> list[Sheet]:
    chunks = edition.chunks.filter(chapter__in=chapters)
    candidates = Candidate.objects.filter(chunk__in=chunks).exclude(draft__is_reference=True)
    texts: dict[int | None, str] = {None: ""}
    by_draft: defaultdict[int, dict[int, int]] = defaultdict(dict)
    merged = set(chunks.values_list("merged", flat=True))
    rows = candidates.order_by("draft__rank").values_list("pk", "chunk", "draft", "text")
    for pk, chunk, draft, text in rows:
        texts[pk] = text
        if draft and pk not in merged:
            by_draft[draft][chunk] = pk

    sheets = []
    for chunk, chapter, source, first in chunks.order_by("chapter__number", "position").values_list(
        "pk", "chapter__number", "source", "merged"
    ):
        ids = [first, *(column.get(chunk) for column in by_draft.values())] if any(merged) else []
        sheets.append(Sheet(chunk, Passage(chapter, source, tuple(texts[pk] for pk in ids)), ids))
    return sheets


def known_terms(edition: Edition, chapters: set[int]) -> tuple[dict[Entry, KnownTerm], set[int]]:
    """What the miner is told: people's choices, a model's finds, and its own elsewhere."""
    others = edition.chunks.exclude(chapter__in=chapters)
    elsewhere = Mention.objects.filter(
        Q(chunk__in=others) | Q(by_model=True, entry__edition=edition), revision=None
    )
    seen = set(elsewhere.values_list("entry", flat=True).distinct())
    replaced = reassigning.replaced_terms(edition)
    renderings = defaultdict(list)
    decisions = Decision.objects.filter(entry__edition=edition, undone=None).exclude(rendering="")
    pairs = TermPair.objects.filter(entry__edition=edition).filter(
        ~Q(rule="") | Q(pk__in=elsewhere.filter(doubt="").values("pair"))
    )
    gains = Reassignment.objects.filter(target__edition=edition).exclude(rendering="")
    for entry_id, rendering in [
        *decisions.order_by("-pk").values_list("entry", "rendering"),
        *gains.order_by("pk").values_list("target", "rendering"),
        *pairs.order_by("pk").values_list("entry", "rendering"),
    ]:
        renderings[entry_id].append(rendering)
    # Senses are told apart by their renderings, so none may go without those that it has now.
    ambiguous = edition.novel.terms.filter(sense__gt=0).values("key")
    shared = TermPair.objects.filter(entry__edition=edition, entry__term__key__in=ambiguous)
    for entry_id, rendering in shared.exclude(mentions=None).values_list("entry", "rendering"):
        renderings[entry_id].append(rendering)
    known = {
        entry: KnownTerm(
            entry.term.source, tuple(dict.fromkeys(renderings[entry.pk])), entry.term.kind
        )
        for entry in edition.entries.select_related("term").order_by("pk")
        if (entry.term.is_pinned or entry.pk in seen) and entry.term.key not in replaced
    }
    return known, seen
