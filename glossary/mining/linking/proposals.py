"""Phrases that might translate a term, among the words that nothing has claimed."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from glossary.mining.corpus.phrases import is_bridge, name_runs, readings_of
from glossary.mining.corpus.words import Gap, Span
from glossary.mining.equivalents.glosses import glosses_of
from glossary.mining.equivalents.romanisation import spelt_until
from glossary.mining.linking.claims import Claims
from glossary.mining.resemblance import may_be_foreign

Proposals = dict[tuple[str, str], list[Span]]  # For a term and a key, the spans where they meet.

_SAMPLE = 60


def from_names(claims: Claims, sources: Iterable[str]) -> tuple[Proposals, list[Span]]:
    """Pair unclaimed capitalised phrases with the unexplained terms that they face.

    Also returns the phrases themselves.
    """
    ledger, words = claims.ledger, claims.words
    bitext = ledger.bitext
    occurrences = sorted((at, source) for source in sources for at in ledger.unexplained(source))
    proposals: Proposals = defaultdict(list)
    names = []
    for group in name_runs(words, ledger.word_is_free):
        indices = [index for run in group for index in range(*run)]
        if not any(words.is_name(index) or not words.is_ordinary(index) for index in indices):
            continue
        expected = bitext.facing(group[0])
        names.append(group[0])
        reach = min(bitext.reach(expected), int(5 * bitext.spread))
        low, high = (bisect_left(occurrences, (expected + d, "")) for d in (-reach, reach))
        facing = occurrences[low:high]
        if not facing:
            continue
        nearby = dict.fromkeys(source for _, source in facing)
        for span in filter(ledger.span_is_free, dict.fromkeys(readings_of(words, group))):
            key = words.key(span)
            for source in nearby:
                proposals[source, key].append(span)
        for position, source in facing if len(indices) > 1 else ():
            for span in _single_words(claims, group, source, position):
                proposals[source, words.key(span)].append(span)
    return proposals, names


def _single_words(claims: Claims, group: list[Span], source: str, position: int) -> list[Span]:
    """The words of a longer name that may each be a foreign term on its own."""
    bitext = claims.ledger.bitext
    offset = position % bitext.size
    if {"·", "-"} & {bitext.source[offset - 1], bitext.source[offset + len(source)]}:
        return [(index, index + 1) for run in group for index in range(*run)]
    if source in claims.known and may_be_foreign(source):
        return [span for run in group if (span := claims.forms.transcription_within(source, run))]
    return []


def add_by_meaning(claims: Claims, source: str, proposals: Proposals) -> None:
    """Add the stretches of words, in any case, that spell or translate parts of a term."""
    ledger, words = claims.ledger, claims.words
    glosses, code = glosses_of(words.language), words.language.code
    morphemes = {source[i : i + size] for size in (1, 2, 3) for i in range(len(source))}
    relates: dict[str, bool] = {}
    for position in _spread_out(ledger.unexplained(source)):
        first, end = ledger.bitext.words_near(position)
        for word in set(words.folds[first:end]).difference(relates):
            relates[word] = any(not morphemes.isdisjoint(p) for p in glosses.parts(word)) or (
                not ledger.bitext.sounds.openers(word).isdisjoint(source)
                and word not in words.language.function_words
                and any(spelt_until(word, source, i, code) for i in range(len(source)))
            )
        related = [
            i for i in range(first, end) if relates[words.folds[i]] and ledger.word_is_free(i)
        ]
        for span in _chains(claims, related):
            for wider in _widened(claims, span):
                proposals.setdefault((source, words.key(wider)), []).append(wider)


def _chains(claims: Claims, indices: list[int]) -> Iterator[Span]:
    words = claims.words
    for place, first in enumerate(indices):
        end = first + 1
        yield first, end
        for index in indices[place + 1 : place + 6]:
            if not ((index == end and words.joined(end)) or is_bridge(words, end, index)):
                break
            end = index + 1
            yield first, end


def _widened(claims: Claims, span: Span) -> Iterator[Span]:
    """The span, and the span with one more word for a morpheme that has no gloss."""
    words, (first, end) = claims.words, span
    yield span
    for gap, index, wider in ((first, first - 1, (first - 1, end)), (end, end, (first, end + 1))):
        if words.gaps[gap] in {Gap.SPACE, Gap.HYPHEN} and not words.is_function_word(index):
            yield wider


def from_repetition(claims: Claims, sources: Iterable[str], frequency: Counter[str]) -> Proposals:
    """Phrases of up to three words that keep facing a term, and seldom occur elsewhere."""
    return {p: span for s in sources for p, span in _repeated(claims, s, frequency).items()}


def _repeated(claims: Claims, source: str, frequency: Counter[str]) -> Proposals:
    """Phrases of up to three words that keep facing a term, and seldom occur elsewhere."""
    ledger, words = claims.ledger, claims.words
    positions = ledger.unexplained(source)
    sample = _spread_out(positions)
    spans: set[Span] = set()
    for position in sample:
        first, last = ledger.bitext.words_near(position)
        for start in range(first, last):
            if frequency[words.stems[start]] <= 2 * len(positions):
                spans.update(_phrases_around(claims, start))
    keyed = sorted((words.key(span), span) for span in spans)
    groups = ((key, list(group)) for key, group in groupby(keyed, key=lambda item: item[0]))
    least = max(3, len(sample) // 6)
    return {
        (source, key): [span for _, span in group] for key, group in groups if len(group) >= least
    }


def _phrases_around(claims: Claims, index: int) -> Iterator[Span]:
    words = claims.words
    for first in range(max(0, index - 2), index + 1):
        for end in range(index + 1, min(first + 3, len(words)) + 1):
            if (
                not words.is_function_word(first)
                and not words.is_function_word(end - 1)
                and all(map(words.joined, range(first + 1, end)))
                and claims.ledger.span_is_free((first, end))
            ):
                yield first, end


def _spread_out(positions: list[int]) -> list[int]:
    return positions[:: 1 + len(positions) // _SAMPLE]
