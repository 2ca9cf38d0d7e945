"""The two stages of training, and the authors' protocol for measuring them.

Each yields the lines of its report as they become known.
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean, pstdev
from typing import NamedTuple

from translation.lab.literalness.annotations import Corpus
from translation.lab.literalness.batching import Features
from translation.lab.literalness.detector import Detector
from translation.lab.literalness.pairs import Pair
from translation.lab.literalness.settings import Schedule
from translation.lab.literalness.splits import stratified_folds
from translation.lab.literalness.training import train
from translation.prose import counted


class Accuracy(NamedTuple):
    right: int
    total: int
    positive: int

    @classmethod
    def of(cls, outcomes: Iterable[tuple[float, float]]) -> "Accuracy":
        """From each probability with its label."""
        rows = [(probability > 0.5, bool(label)) for probability, label in outcomes]
        return cls(sum(a == b for a, b in rows), len(rows), sum(label for _, label in rows))

    @property
    def share(self) -> float:
        return self.right / self.total

    def __str__(self) -> str:
        majority = max(self.positive, self.total - self.positive) / self.total
        return f"{self.share:.1%} ({self.right:,} of {self.total:,}; majority {majority:.1%})"


def learn_human(
    start: Detector, training: Sequence[Pair], test: Sequence[Pair], schedule: Schedule, out: Path
) -> Iterator[str]:
    """The first stage: to tell a person's translation from a machine's."""
    yield f"Training on {counted(len(training), 'translation')}."
    centres = start.encoder.centres(training)
    detector = train(start, start.encoder.read(training, centres), schedule)
    detector.save(out, "human")
    yield f"Human or machine, held out: {_sentences(detector, start.encoder.read(test, centres))}"


def learn_free(
    start: Detector, corpus: Corpus, schedule: Schedule, out: Path, folds: int = 0
) -> Iterator[str]:
    """The second stage: to tell free translation from literal. Runs the first `folds` folds."""
    phrases = sum(len(pair.phrases) for pair in corpus.training)
    yield f"Training on {counted(len(corpus.training), 'sentence')}, {counted(phrases, 'phrase')}."
    centres = start.encoder.centres(corpus.training)
    training, test, balanced = (start.encoder.read(pairs, centres) for pairs in corpus)
    detector = train(start, training, schedule)
    detector.save(out, "free")
    yield f"Sentences, test talk: {_sentences(detector, test)}"
    yield f"Phrases, test talk: {_phrases(detector, balanced)}"
    if folds:
        yield from _cross_validate(start, training, schedule, folds)


def _cross_validate(
    start: Detector, pairs: Sequence[Features], schedule: Schedule, count: int
) -> Iterator[str]:
    folds = stratified_folds([bool(pair["label"]) for pair in pairs])
    best, last = [], []
    for fold in sorted(set(folds))[:count]:
        training = [pair for pair, place in zip(pairs, folds, strict=True) if place != fold]
        validation = [pair for pair, place in zip(pairs, folds, strict=True) if place == fold]
        shares = _by_epoch(start, training, validation, schedule)
        yield f"Fold {fold + 1}, by epoch: {', '.join(f'{share:.1%}' for share in shares)}"
        best.append(max(shares))
        last.append(shares[-1])
    for name, shares in ("best", best), ("last", last):
        figure = f"{fmean(shares):.1%} ± {100 * pstdev(shares):.1f}"
        yield f"Sentences, {counted(len(shares), 'fold')}, {name} epoch: {figure}"


def _by_epoch(
    start: Detector, pairs: Sequence[Features], validation: Sequence[Features], schedule: Schedule
) -> list[float]:
    shares: list[float] = []
    train(
        start, pairs, schedule, lambda so_far: shares.append(_sentences(so_far, validation).share)
    )
    return shares


def _sentences(detector: Detector, pairs: Sequence[Features]) -> Accuracy:
    judged = zip(detector.judge(pairs), pairs, strict=True)
    return Accuracy.of((verdict.sentence, pair["label"].item()) for verdict, pair in judged)


def _phrases(detector: Detector, pairs: Sequence[Features]) -> Accuracy:
    return Accuracy.of(
        outcome
        for verdict, pair in zip(detector.judge(pairs), pairs, strict=True)
        for outcome in zip(verdict.phrases, pair["phrase_labels"].tolist(), strict=True)
    )
