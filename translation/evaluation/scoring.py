"""Measures an edition's texts against its references."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial

from django.contrib.auth.models import User

from translation.commissions.options import Options
from translation.errors import InputError
from translation.evaluation import stages, systems
from translation.evaluation.measures.tokenizers import tokenizer_for
from translation.evaluation.models import Metric, Score, Scoring
from translation.jobs.leases import Lease
from translation.jobs.models import Run
from translation.locks import exclusive
from translation.models import Edition
from translation.text.lines import split_lines


@exclusive
def start(edition: Edition, compared: Sequence[str], by: User | None = None) -> Run:
    scoring = edition.scorings.create(
        systems=list(compared),
        references=systems.references(edition),
        chapters=systems.referenced_chapters(edition),
    )
    return stages.start(edition, ["align", *Metric.values], scoring, by=by)


def score(metric: Metric, lease: Lease) -> None:
    """Stage: one metric for all the systems."""
    from translation.evaluation.measures.metrics import measure  # sacrebleu is slow to import.

    scoring = lease.edition.scorings.get(pk=Options(**lease.run.options).subject or 0)
    if scoring.scores.filter(metric=metric).exists():
        return
    segments = list(_segments(scoring))
    if not segments:
        raise InputError("no chapter has a reference and all of those texts.")
    chapters, *columns = zip(*segments, strict=True)
    compared = dict(zip(scoring.systems, columns, strict=False))
    references = columns[len(compared) :]
    tokenizer = tokenizer_for(" ".join(references[0]))
    found = lease.compute(measure, compared, references, chapters, tokenizer, [metric.value])
    with lease.commit():
        scoring.chapters = sorted(set(chapters))
        scoring.save(update_fields=["chapters"])
        Score.objects.bulk_create(
            Score(scoring=scoring, metric=metric, system=system, **asdict(measurement))
            for system, measurement in found[metric].items()
        )


d_bleu, bleu, chrf, ribes = (partial(score, metric) for metric in Metric)


def _segments(scoring: Scoring) -> Iterator[tuple[int | str, ...]]:
    """Its chapter's number, each system's text, then each reference's.

    A segment is a chunk or, where the lines of a line-aligned novel still match, a line.
    """
    edition, names = scoring.edition, [*scoring.systems, *scoring.references]
    chunks = edition.chunks.filter(chapter__number__in=scoring.chapters)
    order = list(
        chunks.order_by("chapter__number", "position").values_list("pk", "chapter__number")
    )
    texts = systems.texts(chunks, names)
    incomplete = {chapter for pk, chapter in order if len(texts[pk]) < len(names)}
    for pk, chapter in order:
        if chapter in incomplete:
            continue
        row = [texts[pk][name] for name in names]
        lines = [split_lines(text) for text in row]
        by_line = edition.novel.line_aligned and len(set(map(len, lines))) == 1
        for segment in zip(*lines, strict=True) if by_line else [row]:
            yield chapter, *(" ".join(text.split()) for text in segment)
