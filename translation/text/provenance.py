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
_MIN_STRETCH, _WINDOW, _SAMPLE = 1500, 3500, 20_000  # Characters.
_MAX_RATE = 15
_MAX_LONE_SHARE = 2.2
_MIN_SENTENCES = 80  # Distinct ones, on each side. Fewer cannot be judged.
# How long the draft may run against the usual: as its own length suggests or, since either text may
# lack a part, like a plain or a wordy translation.
_SHARES = (None, 1.0, 1.7)
# An advantage is about 0 ± 1.2 for an unrelated text, 8 for a free translation, 20 for a close one.
_CONVINCING = 4.0
# Abridging takes most of it away. A whole book makes up for that, but a few chapters cannot.
_ALLOWED_FOR_A_MISSING_STRETCH, _ALLOWED_IF_SHORT = 0.3, 1.0
_SHORT_SHARE, _LEAST_ASKED = 0.7, 1.75
_MIN_PARAGRAPHS, _MIN_CORRELATION = 12, 0.85

_Window = tuple[list[str], list[str]]  # Sentences of the source, and of the draft.


def is_another_book(chapters: Sequence[tuple[str, str]], language: str) -> bool:
    """Judge by samples of (source, draft) pairs. One convincing sample clears the whole draft."""
    stretches = list(_stretches(chapters))
    if any(_paragraphs_match(*stretch) for stretch in stretches):
        return False
    if len(stretches) == 1 and length_share(*stretches[0], language) > _MAX_LONE_SHARE:
        return False  # The source may lack both ends, and there is no other chapter to go by.
    enough = _enough(stretches, language)
    for share in _SHARES:
        windows = [window for stretch in stretches for window in _ends(*stretch, language, share)]
        sides = [{sentence for window in windows for sentence in window[side]} for side in (0, 1)]
        if share is None and min(map(len, sides)) < _MIN_SENTENCES:
            return False
        if _is_convincing(windows, language, enough):
            return False
    return True


def _enough(stretches: Sequence[tuple[str, str]], language: str) -> float:
    enough = _CONVINCING - _ALLOWED_FOR_A_MISSING_STRETCH * (_STRETCHES - len(stretches))
    is_short = all(length_share(*stretch, language) < _SHORT_SHARE for stretch in stretches)
    return max(enough - _ALLOWED_IF_SHORT * is_short, _LEAST_ASKED)


def _is_convincing(windows: Sequence[_Window], language: str, enough: float) -> bool:
    total = 0.0
    for source, draft in windows:
        advantage = _advantage(source, draft, language)
        # The more samples there are, the better one of them does by luck.
        if advantage > _CONVINCING + math.log(len(windows) * len(_SHARES)):
            return True
        total += advantage
    return total > enough * math.sqrt(len(windows))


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


def _ends(source: str, draft: str, language: str, share: float | None) -> Iterator[_Window]:
    """Both ends, since either may have a preface or a note that the other text lacks."""
    if not (whole := length_share(source[:_SAMPLE], draft[:_SAMPLE], language)) or not source:
        return
    # The draft's characters for each of the source's.
    rate = len(draft) / len(source)
    if share:
        rate = share / whole * len(draft[:_SAMPLE]) / len(source[:_SAMPLE])
    rate = min(rate, _MAX_RATE)
    size = min(len(source), _WINDOW, math.ceil(len(draft) / rate))
    reach = math.ceil(size * rate)
    ends = [(source[:size], draft[:reach]), (source[-size:], draft[-reach:])]
    for ours, theirs in dict.fromkeys(ends):
        window = split_sentences(ours, "zh"), split_sentences(theirs, language)
        if all(window):
            yield window


def _advantage(source: list[str], draft: list[str], language: str) -> float:
    # These bring in numpy and scipy, which most imports never need.
    from translation.text.sentence_alignment import score_orders

    forwards, backwards = score_orders(source, draft, language)
    # A very repetitive text may align well in either order.
    return max(forwards - backwards, forwards) / math.sqrt(len(source))
