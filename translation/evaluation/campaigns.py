"""Draws samples of passages, and copies their texts into campaigns."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count, islice

import numpy as np
from django.db.models import F, OuterRef, QuerySet, Subquery

from translation.bulk import batches, insert_rows
from translation.errors import InputError
from translation.evaluation import systems
from translation.evaluation.models import Campaign, Item, Passage
from translation.evaluation.models.campaigns import new_code
from translation.exporting import FINAL
from translation.locks import exclusive, locked
from translation.models import Chapter, Chunk, Edition

DEFAULT_SIZE = 200
MAX_SIZE = 1000
DEFAULT_SEED = 1
MAX_SEED = 10**9
CHUNKS_A_QUERY = 100
_PRIME, _STRIDE = 2**31 - 1, 1_327_217_885
"""In the golden ratio, so that ids that follow one another land far apart."""

Drawn = tuple[int, dict[str, str]]
"""A chunk's id, and its text by system."""


@exclusive
def launch(campaign: Campaign, compared: Collection[str], size: int) -> None:
    """Save a new campaign, with up to `size` passages that every compared system translates."""
    chunks = _prose(campaign.edition)
    half = chunks.count() // 2
    for draft in campaign.edition.drafts.filter(name__in=compared):
        # The join reads the whole draft, which pays only if it rules many chunks out.
        if draft.candidates.count() < half:
            chunks = chunks.filter(candidates__draft=draft)
    drawn = _with_texts(_shuffled(campaign, chunks), compared)
    complete = ((pk, texts) for pk, texts in drawn if len(texts) == len(compared))
    sample = list(islice(complete, size))
    if not sample:
        raise InputError("No passage has a translation in every one of those texts.")
    campaign.save()
    _copy(campaign, sample)


def standing(edition: Edition) -> Campaign:
    return edition.campaigns.get_or_create(is_standing=True, defaults={"seed": 0})[0]


def extend(campaign: Campaign) -> Passage | None:
    """Add one more passage, with every text that it has, unless the book has no more."""
    edition = campaign.edition
    # The database scatters them, as reading every id to shuffle it would slow each rating.
    left = _prose(edition).exclude(pk__in=campaign.passages.exclude(chunk=None).values("chunk"))
    ids = left.order_by(F("pk") % _PRIME * _STRIDE % _PRIME, "pk").values_list("pk", flat=True)
    compared = systems.available(edition.drafts.all())
    for start in count(0, CHUNKS_A_QUERY):
        if not (batch := list(ids[start : start + CHUNKS_A_QUERY])):
            break
        for chunk_id, texts in _with_texts(batch, compared):
            if FINAL in texts:
                with locked(edition):
                    # Another annotator may have drawn it meanwhile.
                    drawn = campaign.passages.filter(chunk=chunk_id).first()
                    return drawn or _copy(campaign, [(chunk_id, texts)])[0]
    return None


def _prose(edition: Edition) -> QuerySet[Chunk]:
    front_matter = edition.novel.chapters.filter(number=Chapter.FRONT_MATTER)
    return edition.chunks.filter(is_untranslated=False).exclude(chapter__in=front_matter)


def _shuffled(campaign: Campaign, chunks: QuerySet[Chunk]) -> list[int]:
    """The chunks' ids, in the order that the seed gives them."""
    ids = np.sort(list(chunks.values_list("pk", flat=True)))
    # Unlike numpy's newer generators, this one is the same in every release.
    order: list[int] = np.random.RandomState(campaign.seed).permutation(ids).tolist()
    return order


def _with_texts(chunk_ids: Sequence[int], compared: Collection[str]) -> Iterator[Drawn]:
    """Each chunk with the texts that are not blank. A heading has none."""
    for batch in batches(chunk_ids, CHUNKS_A_QUERY):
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
    items = (
        (passage.pk, new_code(), json.dumps(alike), texts[alike[0]].strip())
        for passage, (_, texts) in zip(passages, sample, strict=True)
        for alike in _by_wording(texts)
    )
    insert_rows(Item, ["passage", "code", "systems", "text"], items)
    return passages


def _neighbour(step: int) -> Subquery:
    place = {"edition": OuterRef("edition"), "chapter": OuterRef("chapter")}
    chunks = Chunk.objects.filter(**place, position=OuterRef("position") + step)
    return Subquery(chunks.values("source"))


def _by_wording(texts: Mapping[str, str]) -> Iterable[list[str]]:
    """Systems that have the same words share an item, which is rated once."""
    alike = defaultdict(list)
    for system in systems.in_order(texts):
        alike[tuple(texts[system].split())].append(system)
    return alike.values()
