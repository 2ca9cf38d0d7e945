"""How freely passages are translated."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from translation.lab.literalness.detector import Detector
from translation.lab.literalness.passages import Passage, sentence_pairs

_PASSAGES_AT_ONCE = 100


def free_shares(detector: Detector, passages: Sequence[Passage], language: str) -> Iterator[float]:
    """The share of each passage's tokens, in both languages, that is expected to be free.

    Nearly any five sentences have something free in them, so only the amount tells them apart.
    """
    centres = None
    for start in range(0, len(passages), _PASSAGES_AT_ONCE):
        grouped = sentence_pairs(passages[start : start + _PASSAGES_AT_ONCE], language)
        pairs = list(chain.from_iterable(grouped))
        if centres is None:
            centres = detector.encoder.centres(pairs)
        verdicts = iter(detector.judge(detector.encoder.read(pairs, centres)))
        for group in grouped:
            tokens = [token for verdict in islice(verdicts, len(group)) for token in verdict.tokens]
            yield sum(tokens) / max(len(tokens), 1)
