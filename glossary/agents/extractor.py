"""The term extractor: pairs Chinese terms with their renderings in a translation."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from glossary.agents.credibility import is_pronoun
from glossary.mining.findings import Kind
from glossary.rewriting.inflection import find_forms
from translation.agents.attempts import Failure, attempt
from translation.agents.instructions import instructions
from translation.agents.labels import labelled, read_numbered
from translation.agents.paragraphs import has_words
from translation.llm.messages import Ask, Prompt, Reply

Span = tuple[int, int]

_ENTRY = re.compile(r"([^=]{1,60})=([^=]{1,200}?)(?:\((\w{1,20})\))?[\s.]{0,4}")
_QUOTES = ' "“”«»„《》*'
_UNREADABLE = Failure("the reply is not a list of terms")


@dataclass(frozen=True)
class Pair:
    """One mention: `source` at `source_start`, and a form of `rendering` at `start:end`."""

    source: str
    rendering: str
    kind: str
    source_start: int
    start: int
    end: int


def extract(
    ask: Ask, language: str, items: Sequence[tuple[str, str]]
) -> list[list[Pair] | Failure]:
    """The mentions in each (source, text), in the text's order. Their spans never overlap."""
    worded = [item for item in dict.fromkeys(items) if all(map(has_words, item))]
    found = attempt(ask, worded, partial(write_prompt, language), partial(_read_reply, language))
    results = dict(zip(worded, found, strict=True))
    return [results.get(item, []) for item in items]


def write_prompt(language: str, items: Sequence[tuple[str, str]]) -> Prompt:
    passages = (
        labelled(number, source) + labelled("translation", text)
        for number, (source, text) in enumerate(items, 1)
    )
    return Prompt(instructions(__package__, "extractor", language), "".join(passages))


def _read_reply(
    language: str, items: Sequence[tuple[str, str]], reply: Reply
) -> list[list[Pair] | Failure]:
    return [
        line if isinstance(line, Failure) else _read_line(line, source, text, language)
        for (source, text), line in zip(items, read_numbered(reply, len(items)), strict=True)
    ]


def _read_line(line: str, source: str, text: str, language: str) -> list[Pair] | Failure:
    matches = (_ENTRY.fullmatch(entry) for entry in re.split("[;；]", line))
    entries = {
        (match[1].strip(_QUOTES), match[2].strip(_QUOTES)): (match[3] or "").lower()
        for match in matches
        if match
    }
    if not entries and line.lower().strip(".") != "none":
        return _UNREADABLE
    pairs = []
    in_source, in_text = bytearray(len(source)), bytearray(len(text))
    # Longer terms claim their spans first, so that "Lin" is not also found inside "Lin Yuan".
    for term, rendering in sorted(entries, key=lambda entry: (-len(entry[1]), -len(entry[0]))):
        if not (has_words(term) and has_words(rendering)) or is_pronoun(rendering, language):
            continue
        places = [match.span() for match in re.finditer(re.escape(term), source)]
        spans = _unclaimed(find_forms(text, rendering, language), in_text)
        places = _unclaimed(places, in_source) or places
        kind = Kind.__members__.get(entries[term, rendering], Kind.other)
        for place, span in _match_up(places, spans, len(source) / len(text)):
            pairs.append(Pair(term, rendering, kind, place[0], *span))
            _claim(place, in_source)
            _claim(span, in_text)
    return sorted(pairs, key=lambda pair: pair.start)


def _match_up(places: list[Span], spans: list[Span], scale: float) -> Iterator[tuple[Span, Span]]:
    """In order if the counts agree; otherwise each span with the place most nearly opposite."""
    if len(places) == len(spans):
        yield from zip(places, spans, strict=True)
    elif places:
        nearest = 0
        for span in spans:
            while (
                nearest + 1 < len(places)
                and places[nearest][0] + places[nearest + 1][0] < 2 * span[0] * scale
            ):
                nearest += 1
            yield places[nearest], span


def _unclaimed(spans: list[Span], claimed: bytearray) -> list[Span]:
    return [(start, end) for start, end in spans if not any(claimed[start:end])]


def _claim(span: Span, claimed: bytearray) -> None:
    start, end = span
    claimed[start:end] = b"\1" * (end - start)
