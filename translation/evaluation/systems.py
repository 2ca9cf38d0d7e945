"""The texts that can be compared. A system is a draft's name, "merged" or "final"."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Count, QuerySet

from translation.errors import InputError
from translation.exporting import FINAL, MERGED
from translation.models import Candidate, Chapter, Chunk, Draft, DraftChapter, Edition

_STAGES = {MERGED: "merged__text", FINAL: "head__text"}


def label(system: str) -> str:
    return system.capitalize() if system in _STAGES else system


def in_order(systems: Collection[str]) -> list[str]:
    """Drafts by name, then the merged and the final text."""
    return [*sorted(set(systems) - set(_STAGES)), *(name for name in _STAGES if name in systems)]


def available(drafts: QuerySet[Draft]) -> list[str]:
    """These drafts, and what the pipeline has made of them."""
    names = list(drafts.values_list("name", flat=True))
    return [*names, *_STAGES] if names else []


def texts(chunks: QuerySet[Chunk], systems: Collection[str]) -> defaultdict[int, dict[str, str]]:
    """By chunk id, then by system. A system that has not reached a chunk is left out."""
    found: defaultdict[int, dict[str, str]] = defaultdict(dict)
    candidates = Candidate.objects.filter(chunk__in=chunks, draft__name__in=systems)
    for chunk_id, name, text in candidates.values_list("chunk", "draft__name", "text"):
        found[chunk_id][name] = text
    for chunk_id, *stages in chunks.values_list("pk", *_STAGES.values()):
        for name, text in zip(_STAGES, stages, strict=True):
            if name in systems and text is not None:
                found[chunk_id][name] = text
    return found


def references(edition: Edition) -> list[str]:
    return list(edition.drafts.filter(is_reference=True).values_list("name", flat=True))


def referenced_chapters(edition: Edition) -> list[int]:
    """The numbers of the chapters that every reference translates."""
    count = len(references(edition))
    if not count:
        raise InputError("This edition has no reference translation to measure against.")
    parts = DraftChapter.objects.filter(draft__edition=edition, draft__is_reference=True)
    shared = parts.values("chapter").annotate(drafts=Count("pk")).filter(drafts=count)
    chapters = edition.novel.chapters.filter(pk__in=shared.values("chapter"))
    numbers = list(chapters.exclude(number=Chapter.FRONT_MATTER).values_list("number", flat=True))
    if not numbers:
        raise InputError("The references have no chapter in common.")
    return numbers
