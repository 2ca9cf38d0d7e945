"""Loads passages with their mentions and rules, and stores them corrected."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import F, QuerySet

from glossary import mentions
from glossary.mentions import IN_MERGED_TEXT, IN_WORKING_TEXT, Place
from glossary.models import Entry, Mention
from glossary.proofreading.correction import Outcome, Rule, correct
from glossary.proofreading.sightings import Sighting, relocate
from glossary.rulebook import Rulebook
from translation import revisions
from translation.models import BookEdit, Chunk, Edition, Revision
from translation.text.patches import Patch, revert


@dataclass(frozen=True)
class Passage:
    chunk: Chunk
    merged_text: str
    merged_sightings: list[Sighting]
    rules: dict[int, Rule]
    rulebook: Rulebook
    language: str

    @property
    def patches(self) -> list[Patch]:
        return _patches(self.chunk)

    def corrected(self) -> Outcome:
        return self.correct(revert(self.chunk.text, self.patches), self.patches)

    def correct(self, base: str, patches: Iterable[Patch]) -> Outcome:
        settled = [patch for patch in patches if patch.settled]
        return correct(base, self.sightings_in(base), settled, self.rules, self.language)

    def sightings_in(self, base: str) -> list[Sighting]:
        if base == self.merged_text:
            return self.merged_sightings
        spellings = self.rulebook.spellings
        return relocate(self.merged_sightings, self.merged_text, base, spellings, self.language)


def load(edition: Edition, chunks: QuerySet[Chunk]) -> list[Passage]:
    rows = list(
        chunks.select_related("head")
        .defer("assessment", "head__created")
        .annotate(number=F("chapter__number"), merged_text=F("merged__text"))
    )
    sightings = mentions.load(
        Mention.objects.filter(IN_MERGED_TEXT, chunk__in=[c.pk for c in rows])
    )
    rulebook = Rulebook({s.entry for found in sightings.values() for s in found})
    return [
        Passage(
            chunk,
            chunk.merged_text or "",
            sightings[chunk.pk],
            {s.entry: rulebook.rule(s.entry, chunk.number) for s in sightings[chunk.pk]},
            rulebook,
            edition.language,
        )
        for chunk in rows
    ]


def store(
    outcomes: Sequence[tuple[Chunk, Outcome]],
    cause: Revision.Cause = Revision.Cause.PROOFREAD,
    *,
    author: User | None = None,
    agent: str = "",
    book_edit: BookEdit | None = None,
) -> None:
    """Add a revision wherever something changed or a person acted, and move the mentions."""
    revisions.add(
        [
            revisions.revise(
                chunk,
                o.text,
                cause,
                patches=o.patches,
                author=author,
                agent=agent,
                book_edit=book_edit,
            )
            for chunk, o in outcomes
            if author or (o.text, o.patches) != (chunk.text, _patches(chunk))
        ]
    )
    ids = [chunk.pk for chunk, _ in outcomes]
    working = Mention.objects.filter(IN_WORKING_TEXT, chunk__in=ids)
    placed = [
        (Place(chunk.pk, revision=chunk.head_id), sighting)
        for chunk, outcome in outcomes
        for sighting in (outcome.sightings if chunk.head_id else ())
    ]
    change = Counter((s.entry, place.chunk, s.rendering or None) for place, s in placed)
    change.subtract(working.values_list("entry", "chunk", "pair__rendering"))
    changed = {entry for (entry, _, _), count in change.items() if count}
    Entry.objects.filter(pk__in=changed, needs_recount=False).update(needs_recount=True)
    working.delete()
    mentions.store(placed)
    Chunk.objects.filter(pk__in=ids, due=Chunk.Due.PROOFREAD).update(due=Chunk.Due.NOTHING)


def _patches(chunk: Chunk) -> list[Patch]:
    return chunk.head.patches if chunk.head else []
