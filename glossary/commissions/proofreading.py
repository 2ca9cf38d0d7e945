"""Has a model make the corrections that need language, and keeps them as reversible patches."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet

from glossary.agents.corrections import Correction
from glossary.agents.excerpts import Excerpt
from glossary.agents.proofreader import proofread
from glossary.commissions.extracting import UNCONFIRMED
from glossary.mentions import flags
from glossary.proofreading import passages
from glossary.proofreading.correction import FORBIDDEN, Finding, Outcome, touching
from glossary.proofreading.passages import Passage
from translation.agents.attempts import Failure
from translation.commissions.commission import Commission
from translation.llm.messages import Ask
from translation.models import Chunk, Revision
from translation.text.patches import Patch, apply, place
from translation.text.spans import WordDiff

FOR_A_PERSON = (UNCONFIRMED, FORBIDDEN)
"""Doubts about what a mention should say, which no command of the language can settle."""


class Proofreading(Commission[str]):
    agent = "proofreader"

    def outstanding(self, chunks: QuerySet[Chunk]) -> QuerySet[Chunk]:
        doubtful = flags(self.edition).exclude(doubt__in=FOR_A_PERSON)
        wrong = Q(Exists(doubtful.filter(chunk=OuterRef("pk"))))
        if not self.options.preset.embedded_first:
            wrong |= Q(head__cause=Revision.Cause.PROOFREAD, head__agent="")
        return chunks.filter(wrong, is_edited=False)

    def ask(self, ask: Ask, chunks: Sequence[Chunk]) -> Sequence[str | Failure]:
        self.seen = self._load(chunks)
        names = self.edition.entries.filter(
            pk__in={entry for passage in self.seen.values() for entry in passage.rules}
        )
        sources = dict(names.values_list("pk", "term__source"))
        tasks = [self._task(self.seen[chunk]) for chunk in chunks]
        items = [(source, part.text, _corrections(found, sources)) for source, part, found in tasks]
        results = proofread(ask, self.edition.language, items)
        return [
            result if isinstance(result, Failure) else part.put_back(result)
            for (_, part, _), result in zip(tasks, results, strict=True)
        ]

    def store(self, results: dict[Chunk, str]) -> None:
        outcomes = []
        for chunk, passage in self._load(list(results)).items():
            seen = self.seen[chunk]
            is_as_seen = (chunk.head_id, passage.rules) == (seen.chunk.head_id, seen.rules)
            if is_as_seen and not chunk.is_edited:
                outcome = passage.corrected()
                patches = _patches(outcome, results[chunk])
                outcomes.append((chunk, passage.correct(outcome.base, patches)))
        passages.store(outcomes, agent=self.model.name)

    def _task(self, passage: Passage) -> tuple[str, Excerpt, list[Finding]]:
        """The source to show, the text to rewrite, and what is wrong in it."""
        outcome, source = passage.corrected(), passage.chunk.source
        findings = [flag for flag in outcome.flags if flag.doubt not in FOR_A_PERSON]
        if not self.options.preset.embedded_first:
            text = apply(outcome.base, [patch for patch in outcome.patches if patch.settled])
            return source, Excerpt.of_all(text), outcome.fixes + findings
        places = [finding.sighting.source for finding in findings]
        if all(places):
            source = Excerpt.around(source, list(filter(None, places)), "zh").text
        spans = [place(*finding.span, outcome.patches) for finding in findings]
        return source, Excerpt.around(outcome.text, spans, passage.language), findings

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
