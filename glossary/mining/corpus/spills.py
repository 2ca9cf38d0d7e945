"""Where a draft breaks its chapters elsewhere than the source, and so overruns a passage."""

from collections.abc import Iterator, Sequence

_OVERLONG = 4  # Times the expected length.
_SLACK = 1.3


def spills(sources: Sequence[int], texts: Sequence[int]) -> Iterator[range]:
    """Runs of passages in which one holds the text that others lack, given all their lengths."""
    ratio = sum(texts) / max(
        1, sum(size for size, text in zip(sources, texts, strict=True) if text)
    )
    done = 0
    for index, (source, text) in enumerate(zip(sources, texts, strict=True)):
        if index >= done and text > _OVERLONG * ratio * source:
            excess = _SLACK * text / ratio - source
            ways = range(index - 1, done - 1, -1), range(index + 1, len(texts))
            first, last = (_last_empty(way, excess, sources, texts, index) for way in ways)
            if first < last:
                yield range(first, done := last + 1)
            done = max(done, index + 1)


def _last_empty(
    way: range, excess: float, sources: Sequence[int], texts: Sequence[int], default: int
) -> int:
    """The furthest passage with no text that the excess could cover."""
    for index in way:
        if (excess := excess - sources[index]) < 0:
            break
        if not texts[index]:
            default = index
    return default
