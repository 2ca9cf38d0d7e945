"""Checks a model's translation, line by line and as a whole."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from translation.agents.asides import find_aside
from translation.agents.attempts import Failure
from translation.agents.labels import CUT_OFF
from translation.agents.shifts import is_shifted
from translation.agents.wrong_language import is_other_language
from translation.llm.messages import Stop
from translation.text.checks import Fault, find_fault, full_length, length_share
from translation.text.headings import parse_heading
from translation.text.languages import HAN, LANGUAGES

_WORD = re.compile(r"\w+")
_HAN = re.compile(f"[{HAN}]")
# A translation may show a character that the story is about, in quotes or brackets, or a handle.
_QUOTED = re.compile(rf"""[(（\["“„«‘'「《][^(（\["“„«‘'「《{HAN}]{{0,30}}[{HAN}]+|@\w+""")
_SOURCE_END = re.compile(r"[。．！？!?][”’」』\"）)]{0,3}$")
_LOOP_WORDS = 4
_LOOP_TURNS = 4
_DISTINCTIVE_LENGTH = 40

_CHINESE = Failure("Chinese is left in the translation")
_LOOP = Failure("the translation repeats itself")
_LONG = Failure("the translation is far too long")
_OTHER_CHAPTER = Failure("the title has the wrong chapter number")
_SHIFTED = Failure("paragraphs are shifted against the source", smaller_may_work=True)
_FAULTS = {
    Fault.MISSING: Failure("the translation is empty"),
    Fault.CHINESE: _CHINESE,
    Fault.SHORT: Failure("the translation is far too short", smaller_may_work=True),
}


def check_text(source: str, text: str, language: str) -> Failure | None:
    """Why `text` cannot be a model's translation of `source`, or None."""
    if aside := find_aside(source, text):
        return aside
    if fault := find_fault(source, text, language):
        return _FAULTS[fault]
    if _HAN.search(text) and _HAN.search(_QUOTED.sub("", text)):
        return _CHINESE
    if is_other_language(source, text, language):
        return _wrong_language(language)
    if _is_another_chapter(source, text):
        return _OTHER_CHAPTER
    if _loops(source, text):
        return _LOOP
    # Classical Chinese can take three times the usual length, and a short idiom more still.
    longest = 3.5 + 16 / math.sqrt(full_length(source, language) or 1)
    return _LONG if length_share(source, text, language) > longest else None


def check_lines(
    sources: Sequence[str], texts: Sequence[str | Failure], language: str, stop: Stop
) -> list[str | Failure]:
    """Each line of a reply, or why it fails."""
    given = {index: text for index, text in enumerate(texts) if isinstance(text, str)}
    # Titles and short speeches cannot show their language, but the lines around them do.
    if is_other_language(" ".join(sources), " ".join(given.values()), language):
        return [_wrong_language(language)] * len(texts)
    # Where a shift begins and ends is much less certain than that there is one.
    if is_shifted(sources, given, language):
        return [_SHIFTED] * len(texts)
    faults = dict.fromkeys(_repeated(sources, given), _LOOP)
    last = len(texts) - 1
    if last in given and _breaks_off(sources[last], given[last], language, stop):
        faults[last] = CUT_OFF
    for index, text in given.items():
        if fault := check_text(sources[index], text, language):
            faults[index] = fault
    return [faults.get(index, text) for index, text in enumerate(texts)]


def _wrong_language(language: str) -> Failure:
    return Failure(f"the translation is not in {LANGUAGES[language].name}")


def _is_another_chapter(source: str, text: str) -> bool:
    """A title is too short for the other checks, and an invented one gives itself away here."""
    if "\n" in source.strip() or not (original := parse_heading(source)) or original.doubtful:
        return False
    title = parse_heading(text)
    if not title or title.kind is not original.kind:
        return False
    return None not in (title.number, original.number) and title.number != original.number


def _breaks_off(source: str, text: str, language: str, stop: Stop) -> bool:
    """Whether the last line stops in mid-sentence, though the server reported no truncation."""
    if not (_SOURCE_END.search(source) and (text[-1:].isalnum() or text.endswith(","))):
        return False
    return stop is Stop.UNKNOWN or length_share(source, text, language) < 0.8


def _loops(source: str, text: str) -> bool:
    """Whether repeated phrases fill much of the text, and nothing in the source is as frequent."""
    phrases = _runs(_WORD.findall(text.lower()), _LOOP_WORDS)
    looping = [count for count in phrases.values() if count >= _LOOP_TURNS]
    if sum(looping) <= phrases.total() / 3:
        return False
    return 2 * max(_runs("".join(_WORD.findall(source)), 2).values(), default=0) < max(looping)


def _runs(units: Sequence[str], length: int) -> Counter[tuple[str, ...]]:
    return Counter(zip(*(units[start:] for start in range(length)), strict=False))


def _repeated(sources: Sequence[str], texts: dict[int, str]) -> Iterable[int]:
    """Lines that copy an earlier line's translation though their sources have little in common."""
    first: dict[str, int] = {}
    for index, text in texts.items():
        earlier = first.setdefault(text, index)
        if earlier != index and len(text) >= _DISTINCTIVE_LENGTH:
            one, other = set(sources[earlier]), set(sources[index])
            if 2 * len(one & other) < min(len(one), len(other)):
                yield from (earlier, index)
