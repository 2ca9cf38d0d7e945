"""Has a model make the corrections that need language, and keeps them as reversible patches."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet

from glossary.agents.corrections import Correction
from glossary.agents.proofreader import proofread
from glossary.mentions import flags
from glossary.proofreading import passages
from glossary.proofreading.correction import Finding, Outcome, touching
from glossary.proofreading.passages import Passage
from translation.agents.attempts import Failure
from translation.commissions.commission import Commission
from translation.llm.messages import Ask
from translation.models import Chunk, Revision
from translation.text.patches import Patch, apply
from translation.text.spans import WordDiff


class Proofreading(Commission[str]):
    agent = "proofreader"

    def outstanding(self, chunks: QuerySet[Chunk]) -> QuerySet[Chunk]:
        wrong = Q(Exists(flags(self.edition).filter(chunk=OuterRef("pk"))))
        if not self.options.preset.embedded_first:
            wrong |= Q(head__cause=Revision.Cause.PROOFREAD, head__agent="")
        return chunks.filter(wrong, is_edited=False)

    def ask(self, ask: Ask, chunks: Sequence[Chunk]) -> Sequence[str | Failure]:
        self.seen = self._load(chunks)
        names = self.edition.entries.filter(
            pk__in={entry for passage in self.seen.values() for entry in passage.rules}
        )
        sources = dict(names.values_list("pk", "term__source"))
        items = []
        for chunk in chunks:
            outcome = self.seen[chunk].corrected()
            text, findings = outcome.text, outcome.flags
            if not self.options.preset.embedded_first:
                text = apply(outcome.base, [patch for patch in outcome.patches if patch.settled])
                findings = outcome.fixes + outcome.flags
            items.append((chunk.source, text, _corrections(findings, sources)))
        return proofread(ask, self.edition.language, items)

    def store(self, results: dict[Chunk, str]) -> None:
        outcomes = []
        for chunk, passage in self._load(list(results)).items():
            seen = self.seen[chunk]
            if (chunk.head_id, passage.rules) == (seen.chunk.head_id, seen.rules):
                outcome = passage.corrected()
                patches = _patches(outcome, results[chunk])
                outcomes.append((chunk, passage.correct(outcome.base, patches)))
        passages.store(outcomes, agent=self.model.name)

    def _load(self, chunks: Sequence[Chunk]) -> dict[Chunk, Passage]:
        fresh = Chunk.objects.filter(pk__in=[chunk.pk for chunk in chunks])
        return {passage.chunk: passage for passage in passages.load(self.edition, fresh)}


def _corrections(findings: Sequence[Finding], sources: dict[int, str]) -> list[Correction]:
    rejected: defaultdict[tuple[int, str], set[str]] = defaultdict(set)
    for finding in findings:
        if finding.rule.wanted:
            rejected[finding.sighting.entry, finding.rule.wanted].add(finding.sighting.rendering)
    return [
        Correction(sources[entry], wanted, sorted(renderings))
        for (entry, wanted), renderings in rejected.items()
    ]


def _patches(outcome: Outcome, text: str) -> list[Patch]:
    """Each change belongs to the decisions for the terms it touches; a change of agreement
    further off belongs to them all."""
    base = outcome.base
    causes = [*outcome.patches, *(flag.patch(base, None) for flag in outcome.flags)]
    return [
        Patch(
            old[0],
            base[slice(*old)],
            text[slice(*new)],
            sorted({pk for cause in touching(old, causes) or causes for pk in cause.decisions}),
            settled=True,
        )
        for old, new in WordDiff(base, text).changes
    ]


stage = Proofreading.stage
