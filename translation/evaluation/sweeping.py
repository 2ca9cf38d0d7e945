"""Translates a few chapters at every chunk size, and scores each size by d-BLEU."""

import random
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate

from django.contrib.auth.models import User
from django.db.models import QuerySet

from translation.agents.attempts import Failure
from translation.agents.brief import Brief
from translation.agents.estimates import Workload, estimate_translator
from translation.agents.presets import PAPER
from translation.commissions.costs import Line
from translation.commissions.options import Options
from translation.commissions.translating import translate
from translation.errors import InputError
from translation.evaluation import stages, systems
from translation.evaluation.measures.tokenizers import tokenizer_for
from translation.evaluation.models import Metric, Piece, Sweep, Trial
from translation.jobs.leases import Lease
from translation.jobs.models import Run
from translation.llm.messages import Ask
from translation.locks import exclusive
from translation.models import Chapter, Chunk, Edition, LanguageModel
from translation.text.chunks import split_chunks

SIZES = (1, 5, 10, 20, 40, 80)
MAX_CHAPTERS = 20
MAX_CHARACTERS = 200_000


@dataclass(frozen=True)
class Sample:
    edition: Edition
    chapters: list[Chapter]

    def cut(self, chapter: Chapter, size: int) -> list[str]:
        by_line = self.edition.novel.line_aligned
        return split_chunks(chapter.text, chapter.heading_length, size, by_line=by_line)


def draw(edition: Edition, count: int, seed: int) -> Sample:
    """Up to `count` of the chapters that have references."""
    numbers = systems.referenced_chapters(edition)
    drawn = random.Random(seed).sample(numbers, min(count, len(numbers)))
    chapters = list(edition.novel.chapters.filter(number__in=drawn))
    if sum(len(chapter.text) for chapter in chapters) > MAX_CHARACTERS:
        raise InputError(f"A sweep takes up to {MAX_CHARACTERS:,} characters; draw fewer chapters.")
    return Sample(edition, chapters)


def estimate(sample: Sample, models: Sequence[LanguageModel]) -> list[Line]:
    # A piece that is the same at two sizes is paid for once.
    sources = {s for chapter in sample.chapters for n in SIZES for s in sample.cut(chapter, n)}
    language, style = sample.edition.language, sample.edition.novel.style_note
    work = Workload(language, PAPER, len(sources), sum(map(len, sources)), style=style)
    return [Line(Sweeping.agent, model, estimate_translator(work)) for model in models]


@exclusive
def start(
    sample: Sample,
    models: Sequence[LanguageModel],
    by: User | None = None,
    budget: Decimal | None = None,
) -> Run:
    edition = sample.edition
    sweep = edition.sweeps.create(chapters=[chapter.number for chapter in sample.chapters])
    for size in SIZES:
        pieces = [piece for chapter in sample.chapters for piece in _place(sample, chapter, size)]
        for model in models:
            trial = sweep.trials.create(model=model.name, size=size)
            Piece.objects.bulk_create(Piece(trial=trial, chunk_id=c, source=s) for c, s in pieces)
    return stages.start(edition, ["sweep", "score-sweep"], sweep, models, by=by, budget=budget)


def _place(sample: Sample, chapter: Chapter, size: int) -> Iterator[tuple[int, str]]:
    """Each piece, after the id of the edition's chunk in which it starts."""
    chunks = list(sample.edition.chunks.filter(chapter=chapter).order_by("position"))
    starts = list(accumulate((len(chunk.source) for chunk in chunks[:-1]), initial=0))
    offset = 0
    for source in sample.cut(chapter, size):
        yield chunks[bisect_right(starts, offset) - 1].pk, source
        offset += len(source)


class Sweeping(stages.Evaluating[list[Piece]]):
    """Each piece is sent alone and with no context, so that only its size differs."""

    agent = "sweep"

    def outstanding(self, chunks: QuerySet[Chunk]) -> QuerySet[Chunk]:
        return chunks.filter(pk__in=self._untried().values("chunk"))

    def ask(self, ask: Ask, chunks: Sequence[Chunk]) -> Sequence[list[Piece]]:
        return [
            [self._translate(ask, piece) for piece in self._untried().filter(chunk=chunk)]
            for chunk in chunks
        ]

    def store(self, results: dict[Chunk, list[Piece]]) -> None:
        pieces = [piece for group in results.values() for piece in group]
        Piece.objects.bulk_update(pieces, ["is_tried", "text", "failure"])

    def _untried(self) -> QuerySet[Piece]:
        trials = Trial.objects.filter(sweep=self.options.subject, model=self.model.name)
        return Piece.objects.filter(trial__in=trials, is_tried=False).order_by("pk")

    def _translate(self, ask: Ask, piece: Piece) -> Piece:
        brief = Brief(self.edition.language, self.edition.novel.style_note)
        [result] = translate(self.model, ask, brief, [piece.source])
        # Failing at a size is a finding, so it is kept and counts as missing text.
        if isinstance(result, Failure):
            piece.failure = result.reason
        else:
            piece.text = result
        piece.is_tried = True
        return piece


stage = Sweeping.stage


def score(lease: Lease) -> None:
    """Stage: score the trials that are complete."""
    from translation.evaluation.measures.metrics import measure  # sacrebleu is slow to import.

    sweep = lease.edition.sweeps.get(pk=Options(**lease.run.options).subject or 0)
    references = _references(sweep)
    tokenizer = tokenizer_for(" ".join(references[0]))
    trials = list(sweep.trials.filter(d_bleu=None).exclude(pieces__is_tried=False))
    if not trials:
        return
    texts = {str(trial): _documents(trial) for trial in trials}
    metric = Metric.D_BLEU.value
    found = lease.compute(measure, texts, references, sweep.chapters, tokenizer, [metric])[metric]
    for trial in trials:
        trial.d_bleu, trial.signature = found[str(trial)].value, found[str(trial)].signature
        trial.failures = trial.pieces.exclude(failure="").count()
    with lease.commit():
        Trial.objects.bulk_update(trials, ["d_bleu", "signature", "failures"])


def _documents(trial: Trial) -> list[str]:
    words: defaultdict[int, list[str]] = defaultdict(list)
    for chapter, text in trial.pieces.order_by("pk").values_list("chunk__chapter__number", "text"):
        words[chapter] += text.split()
    return [" ".join(words[chapter]) for chapter in trial.sweep.chapters]


def _references(sweep: Sweep) -> list[list[str]]:
    found = []
    for draft in sweep.edition.drafts.filter(is_reference=True):
        parts = draft.chapters.filter(chapter__number__in=sweep.chapters).order_by(
            "chapter__number"
        )
        found.append([" ".join(part.text.split()) for part in parts])
    return [texts for texts in found if len(texts) == len(sweep.chapters)]
