"""Has a model pair terms with renderings, and adds its pairs to the embedded miner's."""

from collections.abc import Sequence

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from glossary import mentions
from glossary.agents.extractor import Pair, extract
from glossary.mentions import Place
from glossary.mining.script import is_han
from glossary.models import Entry, Extraction, Mention, Term, TermPair
from glossary.proofreading.sightings import Sighting
from glossary.terms import open_entries
from translation.agents.attempts import Failure
from translation.commissions.commission import Commission
from translation.llm.messages import Ask
from translation.models import Chunk

UNCONFIRMED = "Only the extractor model takes this for the term; it may be a description."


class Extracting(Commission[list[Pair]]):
    agent = "extractor"

    def outstanding(self, chunks: QuerySet[Chunk]) -> QuerySet[Chunk]:
        unread = chunks.filter(merged__isnull=False, merged__extraction=None)
        unread = unread.annotate(merged_text=F("merged__text"))
        if not self.options.preset.embedded_first:
            return unread
        # What the miner left: a decided term for which it found no rendering in the whole chunk.
        located = Mention.objects.filter(
            candidate=OuterRef("candidate"), entry=OuterRef("entry"), pair__isnull=False
        )
        missed = Mention.objects.filter(
            ~Exists(located), candidate=OuterRef("merged"), entry__status=Entry.Status.DECIDED
        )
        return unread.filter(Exists(missed))

    def ask(self, ask: Ask, chunks: Sequence[Chunk]) -> Sequence[list[Pair] | Failure]:
        items = [(chunk.source, chunk.merged_text) for chunk in chunks]  # type: ignore[attr-defined]
        return extract(ask, self.edition.language, items)

    def store(self, results: dict[Chunk, list[Pair]]) -> None:
        sources = {pair.source for pairs in results.values() for pair in pairs}
        entries = open_entries(self.edition, sorted(filter(_is_chinese, sources)))
        for chunk, pairs in results.items():
            for pair in pairs:
                if pair.source in entries:
                    self._add(chunk, entries[pair.source], pair)
        Extraction.objects.bulk_create(Extraction(candidate_id=c.merged_id) for c in results)

    def _add(self, chunk: Chunk, entry: Entry, pair: Pair) -> None:
        here = Mention.objects.filter(candidate=chunk.merged_id)
        if here.filter(start__lt=pair.end, end__gt=pair.start).exists():
            return
        same_source = here.filter(entry=entry, source_start=pair.source_start)
        same_source.filter(pair=None).delete()
        source = (pair.source_start, pair.source_start + len(pair.source))
        sighting = Sighting(
            entry.pk,
            None if same_source.exists() else source,
            (pair.start, pair.end),
            pair.rendering,
            "" if _is_trusted(entry, pair.rendering) else UNCONFIRMED,
        )
        mentions.store([(Place(chunk.pk, chunk.merged_id), sighting)], by_model=True)

        stored = Entry.objects.filter(pk=entry.pk)
        stored.update(needs_recount=True)
        reason = f"The first rendering that {self.model} found."
        stored.filter(mined_suggestion="").update(
            mined_suggestion=pair.rendering, mined_reason=reason
        )
        Term.objects.filter(pk=entry.term_id, kind="").update(kind=str(pair.kind))
        Chunk.objects.filter(pk=chunk.pk, due=Chunk.Due.NOTHING).update(due=Chunk.Due.PROOFREAD)


def _is_chinese(source: str) -> bool:
    return any(map(is_han, source))


def _is_trusted(entry: Entry, rendering: str) -> bool:
    """A model also pairs a name with "she" or "the old man", which must stay as they are."""
    others = TermPair.objects.filter(entry=entry)
    sure = Q(mentions__doubt="", mentions__revision=None) | Q(rendering=entry.rendering)
    return not others.exists() or others.filter(sure, rendering=rendering).exists()


stage = Extracting.stage
