"""Whether a draft translates its source at all, or is another book.

A translation aligns with its source far better than it does with its own sentences in reverse
order. An unrelated text aligns equally badly both ways, whatever its style or language.
"""

import math
from collections.abc import Iterator, Sequence
from statistics import StatisticsError, correlation

from translation.text.checks import length_share
from translation.text.sentences import split_sentences

_STRETCHES = 6
_MIN_STRETCH, _WINDOW = 1500, 3500  # Chinese characters.
_MIN_SENTENCES = 80  # Distinct ones, on each side. Fewer cannot be judged.
# An advantage is about 0 ± 1.2 for an unrelated text, 8 for a free translation, 20 for a close one.
_CONVINCING, _CONVINCING_TOGETHER = 4.5, 3.2
_MIN_PARAGRAPHS, _MIN_CORRELATION = 12, 0.85


def is_another_book(chapters: Sequence[tuple[str, str]], language: str) -> bool:
    """Judge by samples of (source, draft) pairs. One convincing sample clears the whole draft."""
    windows = []
    for source, draft in _stretches(chapters):
        if _paragraphs_match(source, draft):
            return False
        windows += [
            (split_sentences(ours, "zh"), split_sentences(theirs, language))
            for ours, theirs in _windows(source, draft, language)
        ]
    windows = [window for window in windows if all(window)]
    sides = [{sentence for window in windows for sentence in window[side]} for side in (0, 1)]
    if min(map(len, sides)) < _MIN_SENTENCES:
        return False
    total = 0.0
    for ours, theirs in windows:
        if (advantage := _advantage(ours, theirs, language)) > _CONVINCING:
            return False
        total += advantage
    return total / math.sqrt(len(windows)) < _CONVINCING_TOGETHER


def _stretches(chapters: Sequence[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Chapters from all through the book, with short ones joined to those that follow."""
    runs: list[list[tuple[str, str]]] = []
    length = _MIN_STRETCH
    for source, draft in chapters:
        if length >= _MIN_STRETCH:
            runs.append([])
            length = 0
        runs[-1].append((source, draft))
        length += len(source)
    for run in runs[:: math.ceil(len(runs) / _STRETCHES) or 1]:
        yield "".join(source for source, _ in run), "".join(draft for _, draft in run)


def _paragraphs_match(source: str, draft: str) -> bool:
    """Most drafts keep the paragraphs, which shows without loading the aligner."""
    ours, theirs = (
        [math.sqrt(len(line)) for line in text.split("\n") if line] for text in (source, draft)
    )
    try:
        return len(ours) >= _MIN_PARAGRAPHS and correlation(ours, theirs) > _MIN_CORRELATION
    except StatisticsError:  # They differ in number, or not at all in length.
        return False


def _windows(source: str, draft: str, language: str) -> Iterator[tuple[str, str]]:
    """Both ends, since either may have a preface or a note that the other text lacks."""
    if not source or not draft:
        return
    size = min(len(source), _WINDOW)
    reach = math.ceil(len(draft) * size / len(source))
    share = length_share(source[:size], draft[:reach], language)
    if 0 < share < 3:
        yield source[:size], draft[:reach]
        if size < len(source):
            yield source[-size:], draft[-reach:]
    if share and not 0.7 < share < 1.6:  # One of the two may be cut short.
        reach = min(round(reach / share), len(draft))
        share = length_share(source[:size], draft[:reach], language)
        yield source[: round(size * min(share, 1))], draft[:reach]


def _advantage(source: list[str], draft: list[str], language: str) -> float:
    # These bring in numpy and scipy, which most imports never need.
    from translation.text.sentence_alignment import score_orders

    forwards, backwards = score_orders(source, draft, language)
    # A very repetitive text may align well in either order.
    return max(forwards - backwards, forwards) / math.sqrt(len(source))
