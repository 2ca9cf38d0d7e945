"""What a run will cost, worked out before it starts."""

from collections.abc import Iterator
from dataclasses import asdict, replace

from django.db.models import Count, Q, QuerySet, Sum
from django.db.models.functions import Length

from glossary.agents.estimates import estimate_extractor, estimate_proofreader
from glossary.commissions.briefing import Editing, Translating
from glossary.commissions.extracting import Extracting
from glossary.commissions.proofreading import Proofreading
from translation.agents.estimates import Workload, estimate_editor, estimate_translator
from translation.commissions.costs import Line
from translation.commissions.options import Options
from translation.jobs.models import Run
from translation.llm.messages import estimate_tokens
from translation.models import Chunk, Edition

LEFT_BY_EMBEDDED = 0.1
"""The share of new text that is assumed to reach the extractor and the proofreader."""
SAMPLE = 200
"""Translated chunks from which the length of the rest is judged."""


def estimate(edition: Edition, options: Options) -> list[Line]:
    return list(_lines(Run(edition=edition, options=asdict(options)), options))


def _lines(run: Run, options: Options) -> Iterator[Line]:
    edition, chunks = run.edition, options.chunks(run.edition)
    is_new = Q(due=Chunk.Due.MERGE)
    drafts = set(edition.drafts.filter(is_reference=False).values_list("name", flat=True))
    for translating in Translating.of(run):
        lacking = translating.outstanding(chunks)
        is_new |= Q(pk__in=lacking.values("pk"))
        drafts.add(translating.model.name)
        work = _workload(edition, options, lacking)
        yield Line(translating.agent, translating.model, estimate_translator(work))

    new = chunks.filter(is_new, is_edited=False)
    for editing in Editing.of(run):
        waiting = Q(pk__in=editing.outstanding(chunks).values("pk"))
        contested = (
            chunks.filter(is_new | waiting, is_edited=False) if len(drafts) > 1 else new.none()
        )
        work = _workload(edition, options, contested)
        yield Line(editing.agent, editing.model, estimate_editor(work, len(drafts)))

    share = LEFT_BY_EMBEDDED if options.preset.embedded_first else 1
    later = _workload(edition, options, new)
    for kind, estimator in (Extracting, estimate_extractor), (Proofreading, estimate_proofreader):
        for commission in kind.of(run):
            now = _workload(edition, options, commission.outstanding(chunks.exclude(is_new)))
            work = replace(
                now,
                chunks=now.chunks + round(later.chunks * share),
                characters=now.characters + round(later.characters * share),
                chapters=1,
            )
            yield Line(commission.agent, commission.model, estimator(work))


def _workload(edition: Edition, options: Options, chunks: QuerySet[Chunk]) -> Workload:
    size = chunks.aggregate(
        chunks=Count("pk"),
        characters=Sum(Length("source"), default=0),
        chapters=Count("chapter", distinct=True),
    )
    return Workload(
        edition.language,
        options.preset,
        context=options.context,
        style=edition.novel.style_note,
        target_rate=_target_rate(edition),
        **size,
    )


def _target_rate(edition: Edition) -> float | None:
    translated = edition.chunks.filter(merged__isnull=False, problem="").exclude(source="")
    sample = list(translated.order_by("pk").values_list("source", "merged__text")[:SAMPLE])
    if len(sample) < SAMPLE // 10:
        return None
    sources, texts = map("".join, zip(*sample, strict=True))
    return estimate_tokens(texts) / len(sources)
