"""Draws samples of passages, and copies their texts into campaigns."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery

from translation.errors import InputError
from translation.evaluation import systems
from translation.evaluation.models import Campaign, Item, Passage
from translation.exporting import FINAL
from translation.models import Chapter, Chunk, Edition

DEFAULT_SIZE = 200
MAX_SIZE = 1000
DEFAULT_SEED = 1
CHUNKS_A_QUERY = 100

Drawn = tuple[int, dict[str, str]]
"""A chunk's id, and its text by system."""


@transaction.atomic
def launch(campaign: Campaign, compared: Collection[str], size: int) -> None:
    """Save a new campaign, with up to `size` passages that every compared system translates."""
    chunks = _prose(campaign.edition)
    for draft in campaign.edition.drafts.filter(name__in=compared):
        chunks = chunks.filter(candidates__draft=draft)
    complete = (d for d in _shuffled(campaign, chunks, compared) if len(d[1]) == len(compared))
    sample = list(islice(complete, size))
    if not sample:
        raise InputError("No passage has a translation in every one of those texts.")
    campaign.save()
    _copy(campaign, sample)


def standing(edition: Edition) -> Campaign:
    return edition.campaigns.get_or_create(is_standing=True, defaults={"seed": DEFAULT_SEED})[0]


def extend(campaign: Campaign) -> Passage | None:
    """Add one more passage, with every text that it has, unless the book has no more."""
    edition = campaign.edition
    chunks = _prose(edition).exclude(pk__in=campaign.passages.exclude(chunk=None).values("chunk"))
    everything = systems.available(edition.drafts.all())
    for chunk_id, texts in _shuffled(campaign, chunks, everything):
        if FINAL in texts:
            with transaction.atomic():
                # Another annotator may have drawn it meanwhile.
                drawn = campaign.passages.filter(chunk=chunk_id).first()
                return drawn or _copy(campaign, [(chunk_id, texts)])[0]
    return None


def _prose(edition: Edition) -> QuerySet[Chunk]:
    front_matter = edition.novel.chapters.filter(number=Chapter.FRONT_MATTER)
    return edition.chunks.filter(is_untranslated=False).exclude(chapter__in=front_matter)


def _shuffled(
    campaign: Campaign, chunks: QuerySet[Chunk], compared: Collection[str]
) -> Iterator[Drawn]:
    """The chunks in the order that the seed gives them, each with the texts that are not blank."""
    ids = sorted(chunks.values_list("pk", flat=True))
    chance = random.Random(campaign.seed)
    while ids:
        # Only as much of a long book is shuffled as is read.
        batch = [ids.pop(chance.randrange(len(ids))) for _ in ids[:CHUNKS_A_QUERY]]
        worded = Chunk.objects.filter(pk__in=batch, is_heading=False).exclude(source="")
        found = systems.texts(worded, compared)
        for pk in batch:
            yield pk, {system: text for system, text in found[pk].items() if text.strip()}


def _copy(campaign: Campaign, sample: Sequence[Drawn]) -> list[Passage]:
    chunks = Chunk.objects.filter(pk__in=[pk for pk, _ in sample]).annotate(
        before=_neighbour(-1), after=_neighbour(1)
    )
    sources = {
        pk: [(text or "").strip() for text in texts]
        for pk, *texts in chunks.values_list("pk", "before", "source", "after")
    }
    passages = Passage.objects.bulk_create(
        Passage(campaign=campaign, number=n, chunk_id=pk, before=before, source=source, after=after)
        for n, (pk, _) in enumerate(sample, campaign.passages.count() + 1)
        for before, source, after in [sources[pk]]
    )
    Item.objects.bulk_create(
        item
        for passage, (_, texts) in zip(passages, sample, strict=True)
        for item in _items(passage, texts)
    )
    return passages


def _neighbour(step: int) -> Subquery:
    place = {"edition": OuterRef("edition"), "chapter": OuterRef("chapter")}
    chunks = Chunk.objects.filter(**place, position=OuterRef("position") + step)
    return Subquery(chunks.values("source"))


def _items(passage: Passage, texts: Mapping[str, str]) -> Iterator[Item]:
    """Systems that have the same words share an item, which is rated once."""
    alike = defaultdict(list)
    for system in systems.in_order(texts):
        alike[tuple(texts[system].split())].append(system)
    for group in alike.values():
        yield Item(passage=passage, systems=group, text=texts[group[0]].strip())
