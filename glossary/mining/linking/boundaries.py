"""Checks where a discovered term begins and ends. A phrase may match more or less than a term."""

from collections.abc import Collection, Iterable, Iterator

from glossary.mining.chinese import morphemes
from glossary.mining.chinese.candidates import Candidates, locate
from glossary.mining.chinese.lexicon import look_up
from glossary.mining.findings import Kind
from glossary.mining.linking.discovery import Match

_COUNTERS = frozenset("袋瓶块颗枚把株")  # As in "a bag of soul crystals".
_WIDENINGS = ((0, 1), (1, 0), (0, 2), (2, 0), (1, 1))


def corrected(
    matches: Collection[Match], candidates: Candidates, known: Collection[str]
) -> Iterator[Match]:
    """Drop the matches whose source is two things, and complete those that are part of one."""
    names = {match.source for match in matches if match.spelt}
    text = candidates.segmentation.text
    offsets = locate({match.source for match in matches}, text)
    counts = {source: len(found) for source, found in offsets.items()}
    for match in matches:
        source = match.source
        if source in known:
            yield match
        elif not _is_two_names(source, names) and not _is_miscut(
            match, offsets[source], counts, text
        ):
            whole = _completed(match, offsets[source], candidates)
            if whole in known or whole not in candidates.ignored:
                yield match._replace(source=whole, spelt=match.spelt and whole == source)


def _is_miscut(match: Match, offsets: list[int], names: dict[str, int], text: str) -> bool:
    """Whether a source takes in a neighbour of a far commoner name, or half of such a name."""
    source, least = match.source, 3 * len(offsets)
    stray = source[0] in _COUNTERS or (match.spelt and source[0] not in morphemes.SURNAMES)
    if stray and names.get(source[1:], 0) >= least and not morphemes.is_phonetic(source):
        return True
    return len(source) > 2 and all(
        any(names.get(text[start : start + size], 0) >= least for size in (2, 3))
        for start in (offset + len(source) - 1 for offset in offsets)
    )


def _is_two_names(source: str, names: set[str]) -> bool:
    for cut in range(2, len(source) - 1):
        left, right = source[:cut], source[cut:]
        if right in morphemes.HEADS or right in morphemes.EPITHETS or left in morphemes.SURNAMES:
            continue
        kind = morphemes.HEADS.get(morphemes.head_of(left))
        if cut > 2 and kind in {Kind.sect, Kind.place}:
            return True
        if right in names and (left in names or kind is Kind.place or morphemes.title_of(left)):
            return True
    if source not in names and source[1:] in names and len(morphemes.given_name(source[1:])) == 2:
        return True  # 兄 "cousin" or 见 "seeing" before somebody's full name.
    return source.endswith("家") and len(source) > 2 and source[:-1] not in morphemes.SURNAMES


def _completed(match: Match, offsets: list[int], candidates: Candidates) -> str:
    """Add the characters that always stand beside a source and that its phrase left unsaid."""
    source = best = match.source
    termhood = candidates.termhood
    least = -2 if look_up(source).frequency > 30 else -9  # A common word is mostly complete.
    for longer in _constant_contexts(source, offsets, candidates.segmentation.text):
        realm = morphemes.HEADS.get(longer.removeprefix(source)) is Kind.realm
        if realm and _is_whole(longer, offsets, candidates):
            return longer
        if match.spelt or source in morphemes.STOCK_TERMS:
            continue
        if morphemes.title_of(longer) != morphemes.title_of(source):
            continue
        shift = longer.index(source)
        mended = not morphemes.head_of(source) or shift
        if _is_whole(longer, (at - shift for at in offsets), candidates) and (
            (
                mended
                and not _is_whole(best, (at - best.index(source) for at in offsets), candidates)
            )
            or (len(offsets) > 1 and termhood.get(longer, -99) > termhood.get(best, least))
        ):
            best = longer
    return best


def _constant_contexts(source: str, offsets: list[int], text: str) -> Iterator[str]:
    for before, after in _WIDENINGS:
        wider = (text[max(0, at - before) : at + len(source) + after] for at in offsets)
        if (longer := next(wider, "")).isalpha() and all(other == longer for other in wider):
            yield longer


def _is_whole(source: str, offsets: Iterable[int], candidates: Candidates) -> bool:
    return any(candidates.segmentation.is_whole(offset, source) for offset in offsets)
