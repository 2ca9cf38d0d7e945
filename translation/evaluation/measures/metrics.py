"""d-BLEU, BLEU, chrF and RIBES for systems that translate the same segments.

A metric is a function of counts that add up over segments. The counts are taken once, and both the
score and its resamples come from them.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from sacrebleu import BLEU, CHRF
from sacrebleu.metrics.base import Metric

from translation.errors import InputError
from translation.evaluation.measures import bootstrap, ribes
from translation.evaluation.measures.bootstrap import Floats, Interval

Segments = Sequence[str]


@dataclass(frozen=True)
class Measurement:
    value: float
    signature: str
    """The settings that made it."""
    interval: Interval | None
    p_values: dict[str, float]
    """For its difference from each other system. Empty, like the interval, on too little text."""


class _Counts(NamedTuple):
    tables: list[Floats]
    """For each system, a row for each segment or document."""
    score: Callable[[Floats], float]
    signature: str


def measure(
    systems: Mapping[str, Segments],
    references: Sequence[Segments],
    documents: Sequence[Hashable],
    tokenizer: str,
    metrics: Sequence[str] = ("d_bleu", "bleu", "chrf", "ribes"),
) -> dict[str, dict[str, Measurement]]:
    """By metric, then by system. `documents` names the document of each segment."""
    bleu, texts = _bleu(tokenizer), list(systems.values())
    # BLEU and RIBES read the same tokens, and a book overflows sacrebleu's own cache.
    bleu.tokenizer = cache(bleu.tokenizer)
    counters: dict[str, Callable[[], _Counts]] = {
        "d_bleu": lambda: _count(bleu, _joined(texts, documents), _joined(references, documents)),
        "bleu": lambda: _count(bleu, texts, references),
        "chrf": lambda: _count(CHRF(), texts, references),
        "ribes": lambda: _count_ribes(bleu, texts, references),
    }
    return {metric: dict(_compare(list(systems), counters[metric]())) for metric in metrics}


def _bleu(tokenizer: str) -> BLEU:
    try:
        return BLEU(tokenize=tokenizer, force=True)
    except RuntimeError as error:
        extra = tokenizer.partition("-")[0]
        raise InputError(
            f"The tokenizer {tokenizer} is not installed: pip install 'sacrebleu[{extra}]', "
            "or choose another, such as char."
        ) from error


def _joined(texts: Sequence[Segments], documents: Sequence[Hashable]) -> list[Segments]:
    members: dict[Hashable, list[int]] = {}
    for position, document in enumerate(documents):
        members.setdefault(document, []).append(position)
    return [[" ".join(text[n] for n in part) for part in members.values()] for text in texts]


def _count(metric: Metric, texts: Sequence[Segments], references: Sequence[Segments]) -> _Counts:
    """sacrebleu's own counts, by the methods that its significance tests use.

    Its public ones hold the n-grams of a whole book at once, and find them again for each system.
    """
    rows = []
    for position, alternatives in enumerate(zip(*references, strict=True)):
        [wanted] = metric._cache_references([[segment] for segment in alternatives])
        segments = (metric._preprocess_segment(text[position]) for text in texts)
        rows.append([metric._compute_segment_statistics(segment, wanted) for segment in segments])
    return _Counts(
        list(np.array(rows, dtype=float).swapaxes(0, 1)),
        lambda sums: float(metric._compute_score_from_stats(sums.tolist()).score),
        str(metric.get_signature()),
    )


def _count_ribes(bleu: BLEU, texts: Sequence[Segments], references: Sequence[Segments]) -> _Counts:
    """Each segment's best score over the references. One with only blank ones is left out."""

    def words(segment: str) -> list[str]:
        return str(bleu.tokenizer(segment.rstrip())).lower().split()

    rows = []
    for position, alternatives in enumerate(zip(*references, strict=True)):
        if wanted := list(filter(None, map(words, alternatives))):
            hypotheses = (words(text[position]) for text in texts)
            rows.append([[max(ribes.ribes(h, r) for r in wanted), 1] for h in hypotheses])
    if not rows:
        raise InputError("The references have no words.")
    return _Counts(
        list(np.array(rows, dtype=float).swapaxes(0, 1)),
        lambda sums: float(sums[0] / sums[1]),
        f"nrefs:{len(references)}|case:lc|tok:{bleu.tokenizer_signature}"
        f"|alpha:{ribes.ALPHA}|beta:{ribes.BETA}",
    )


def _compare(names: Sequence[str], counts: _Counts) -> Iterator[tuple[str, Measurement]]:
    values = {n: counts.score(t.sum(axis=0)) for n, t in zip(names, counts.tables, strict=True)}
    samples: dict[str, Floats] = {}
    if len(counts.tables[0]) >= bootstrap.FEWEST_UNITS:
        for name, sums in zip(names, bootstrap.resampled_sums(counts.tables), strict=True):
            samples[name] = np.array([counts.score(row) for row in sums])
    for name, value in values.items():
        p_values = {
            other: bootstrap.p_value(value - values[other], samples[name] - samples[other])
            for other in samples
            if other != name
        }
        interval = bootstrap.interval(samples[name]) if samples else None
        yield name, Measurement(value, counts.signature, interval, p_values)
