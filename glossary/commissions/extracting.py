"""Has a model pair terms with renderings, and adds its pairs to the embedded miner's."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from glossary import mentions
from glossary.agents.credibility import accounts_for, respells
from glossary.agents.excerpts import Excerpt, facing
from glossary.agents.extractor import Pair, extract
from glossary.mentions import Place
from glossary.mining.script import is_han, simplified
from glossary.models import Entry, Extraction, Mention, Term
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
        missed = _missed().filter(candidate=OuterRef("merged"))
        if not self.options.accept_suggestions:
            missed = missed.filter(entry__status=Entry.Status.DECIDED)
        return unread.filter(Exists(missed))

    def ask(self, ask: Ask, chunks: Sequence[Chunk]) -> Sequence[list[Pair] | Failure]:
        language = self.edition.language
        parts = [self._excerpts(chunk) for chunk in chunks]
        results = extract(ask, language, [(source.text, text.text) for source, text in parts])
        named = {(p.source, p.rendering) for r in results if isinstance(r, list) for p in r}
        self.evident = {pair for pair in named if accounts_for(*pair, language)}
        return [
            result if isinstance(result, Failure) else [_placed(pair, *part) for pair in result]
            for part, result in zip(parts, results, strict=True)
        ]

    def store(self, results: dict[Chunk, list[Pair]]) -> None:
        sources = {pair.source for pairs in results.values() for pair in pairs}
        if self.options.preset.embedded_first:
            # A sample of paragraphs is no way to discover terms; the miner reads the whole book.
            known = self.edition.entries.filter(term__key__in=list(map(simplified, sources)))
            keys = set(known.values_list("term__key", flat=True))
            sources = {source for source in sources if simplified(source) in keys}
        entries = open_entries(self.edition, sorted(filter(_is_chinese, sources)))
        for chunk, pairs in results.items():
            for pair in pairs:
                if pair.source in entries:
                    self._add(chunk, entries[pair.source], pair)
        Extraction.objects.bulk_create(Extraction(candidate_id=c.merged_id) for c in results)

    def passed(self) -> QuerySet[Extraction]:
        return Extraction.objects.filter(candidate__chunk__edition=self.edition)

    def _excerpts(self, chunk: Chunk) -> tuple[Excerpt, Excerpt]:
        text = chunk.merged_text  # type: ignore[attr-defined]
        if not self.options.preset.embedded_first:
            return Excerpt.of_all(chunk.source), Excerpt.of_all(text)
        missed = mentions.load(_missed().filter(candidate=chunk.merged_id))[chunk.pk]
        return facing(chunk.source, text, [seen.source for seen in missed if seen.source])

    def _add(self, chunk: Chunk, entry: Entry, pair: Pair) -> None:
        here = Mention.objects.filter(candidate=chunk.merged_id)
        if here.filter(start__lt=pair.end, end__gt=pair.start).exists():
            return
        same_source = here.filter(entry=entry, source_start=pair.source_start)
        same_source.filter(pair=None).delete()
        # A model also pairs a name with "the old man", which must stay as it is.
        is_trusted = (pair.source, pair.rendering) in self.evident or respells(
            pair.rendering, _sure_renderings(entry)
        )
        source = (pair.source_start, pair.source_start + len(pair.source))
        sighting = Sighting(
            entry.pk,
            None if same_source.exists() else source,
            (pair.start, pair.end),
            pair.rendering,
            "" if is_trusted else UNCONFIRMED,
        )
        mentions.store([(Place(chunk.pk, chunk.merged_id), sighting)], by_model=True)

        stored = Entry.objects.filter(pk=entry.pk)
        stored.update(needs_recount=True)
        if is_trusted:
            reason = f"The first rendering that {self.model} found."
            stored.filter(mined_suggestion="").update(
                mined_suggestion=pair.rendering, mined_reason=reason
            )
        Term.objects.filter(pk=entry.term_id, kind="").update(kind=str(pair.kind))
        Chunk.objects.filter(pk=chunk.pk, due=Chunk.Due.NOTHING).update(due=Chunk.Due.PROOFREAD)


def _is_chinese(source: str) -> bool:
    return any(map(is_han, source))


def _missed() -> QuerySet[Mention]:
    """What the miner left: terms for which it found no rendering in the whole chunk."""
    located = Mention.objects.filter(
        candidate=OuterRef("candidate"), entry=OuterRef("entry"), pair__isnull=False
    )
    return Mention.objects.filter(~Exists(located)).exclude(entry__status=Entry.Status.REJECTED)


def _placed(pair: Pair, source: Excerpt, text: Excerpt) -> Pair:
    start, end = text.place(pair.start), text.place(pair.end)
    return replace(pair, source_start=source.place(pair.source_start), start=start, end=end)


def _sure_renderings(entry: Entry) -> set[str]:
    sure = Q(mentions__doubt="", mentions__revision=None) | Q(rendering=entry.rendering)
    return set(entry.pairs.filter(sure).values_list("rendering", flat=True).distinct())


stage = Extracting.stage
