"""RIBES (Isozaki and others, 2010): how far a translation keeps the reference's word order."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

Words = Sequence[str]

ALPHA = 0.25
BETA = 0.10
WIDEST_CONTEXT = 200
"""Words. Without a limit, a segment that repeats itself would take quadratic time."""


def ribes(hypothesis: Words, reference: Words) -> float:
    """NKT × precision^0.25 × brevity^0.10, from 0 to 1."""
    order = align(hypothesis, reference)
    if len(order) > 1:
        kendall = _ascending_pairs(order) / math.comb(len(order), 2)
    elif len(order) == len(reference) == 1:
        kendall = 1.0
    else:
        return 0.0
    precision = len(order) / len(hypothesis)
    brevity = min(1.0, math.exp(1 - len(reference) / len(hypothesis)))
    return float(kendall * precision**ALPHA * brevity**BETA)


def align(hypothesis: Words, reference: Words) -> list[int]:
    """Where in the reference each word of the hypothesis belongs, if anywhere.

    A word is placed by its narrowest context that occurs once on each side, left before right.
    """
    words = _split(hypothesis, reference, range(len(hypothesis)), range(len(reference)), 0)
    places: dict[int, int] = {}
    ambiguous = list(_settle(words, places))
    unsettled = {-1: ambiguous, 1: ambiguous}
    for width in range(1, WIDEST_CONTEXT + 1):
        for side, groups in unsettled.items():
            narrower = (
                group
                for ours, theirs in groups
                for group in _split(hypothesis, reference, ours, theirs, side * width)
            )
            unsettled[side] = list(_settle(narrower, places))
        if not any(unsettled.values()):
            break
    return [places[position] for position in sorted(places)]


Group = tuple[list[int], list[int]]
"""The positions, in the hypothesis and in the reference, that have one context in common."""


def _split(
    hypothesis: Words, reference: Words, ours: Iterable[int], theirs: Iterable[int], offset: int
) -> Iterable[Group]:
    """Group positions by the word that lies at an offset from them."""
    groups: dict[str, Group] = {}
    for position in ours:
        if 0 <= position + offset < len(hypothesis):
            groups.setdefault(hypothesis[position + offset], ([], []))[0].append(position)
    for position in theirs:
        if 0 <= position + offset < len(reference) and reference[position + offset] in groups:
            groups[reference[position + offset]][1].append(position)
    return groups.values()


def _settle(groups: Iterable[Group], places: dict[int, int]) -> Iterator[Group]:
    """Place the words whose context is unique, and pass on the groups that a wider one may part."""
    for ours, theirs in groups:
        if len(ours) == len(theirs) == 1:
            places.setdefault(ours[0], theirs[0])
        elif theirs:
            yield ours, theirs


def _ascending_pairs(order: Iterable[int]) -> int:
    seen: list[int] = []
    pairs = 0
    for place in order:
        smaller = bisect_left(seen, place)
        seen.insert(smaller, place)
        pairs += smaller
    return pairs
