"""Loads passages with their mentions and rules, and stores them corrected."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import F, QuerySet, TextField, Value
from django.db.models.functions import Concat, Greatest, Left, StrIndex

from glossary import mentions
from glossary.mentions import IN_MERGED_TEXT, IN_WORKING_TEXT, Place
from glossary.models import Entry, Mention, TermPair
from glossary.proofreading.correction import Outcome, Rule, correct
from glossary.proofreading.sightings import Sighting, relocate
from glossary.rulebook import Rulebook
from translation import revisions
from translation.models import BookEdit, Chunk, Edition, Revision
from translation.text.patches import Patch, revert
from translation.text.spans import WordDiff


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

    @property
    def base(self) -> str:
        return revert(self.chunk.text, self.patches)

    def corrected(self) -> Outcome:
        return self.correct(self.base, self.patches)

    def correct(self, base: str, patches: Iterable[Patch]) -> Outcome:
        settled = [patch for patch in patches if patch.settled]
        settled += [patch for patch in self._dormant_in(base) if patch not in settled]
        return correct(base, self._sightings_in(base), settled, self.rules, self.language)

    def _dormant_in(self, base: str) -> list[Patch]:
        dormant = self.chunk.head.dormant if self.chunk.head else []
        if not dormant or base == self.base:
            return dormant
        diff = WordDiff(self.base, base)
        return [p._replace(start=span[0]) for p in dormant if (span := diff.carry(p.start, p.end))]

    def _sightings_in(self, base: str) -> list[Sighting]:
        if base == self.merged_text:
            return self.merged_sightings
        spellings = [each for entry in self.rules for each in self.rulebook.spellings[entry]]
        return relocate(self.merged_sightings, self.merged_text, base, spellings, self.language)


def load(edition: Edition, chunks: QuerySet[Chunk], typed: str = "") -> list[Passage]:
    """`typed` is text that is about to go into the chunks. Terms named in it are tracked too."""
    rows = list(
        chunks.select_related("head")
        .defer("assessment", "head__created")
        .annotate(number=F("chapter__number"), merged_text=F("merged__text"))
    )
    here = Mention.objects.filter(chunk__in=[chunk.pk for chunk in rows])
    sightings, named = mentions.load(here.filter(IN_MERGED_TEXT)), _named_in(edition, typed)
    entries = {chunk.pk: {s.entry for s in sightings[chunk.pk]} | named for chunk in rows}
    for chunk_id, entry in here.filter(IN_WORKING_TEXT, origin=None).values_list("chunk", "entry"):
        entries[chunk_id].add(entry)
    rulebook = Rulebook(set().union(*entries.values()))
    return [
        Passage(
            chunk,
            chunk.merged_text or "",
            sightings[chunk.pk],
            {entry: rulebook.rule(entry, chunk.number) for entry in sorted(entries[chunk.pk])},
            rulebook,
            edition.language,
        )
        for chunk in rows
    ]


def _named_in(edition: Edition, text: str) -> set[int]:
    """The entries with a rendering that may be in a text, whatever ending its first word has."""
    if not text:
        return set()
    first_word = StrIndex(Concat("rendering", Value(" "), output_field=TextField()), Value(" ")) - 1
    stem = Left("rendering", Greatest(first_word - 1, 2))
    pairs = TermPair.objects.filter(entry__edition=edition, entry__status__in=Entry.TERMS)
    likely = pairs.alias(at=StrIndex(Value(text, TextField()), stem)).filter(at__gt=0)
    return {
        entry
        for entry, rendering in likely.values_list("entry", "rendering")
        if all(word[: max(2, len(word) - 2)] in text for word in rendering.split())
    }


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
                dormant=o.dormant,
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
        (place, sighting)
        for chunk, outcome in outcomes
        if (place := Place(chunk.pk, revision=chunk.head_id)).revision
        for sighting in outcome.sightings
    ]
    changed = mentions.replace(working, placed)
    Entry.objects.filter(pk__in=changed, needs_recount=False).update(needs_recount=True)
    Chunk.objects.filter(pk__in=ids, due=Chunk.Due.PROOFREAD).update(due=Chunk.Due.NOTHING)


def _patches(chunk: Chunk) -> list[Patch]:
    return chunk.head.patches if chunk.head else []
