"""Terms in a text: marked in the source with their translation, and looked for in the result."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from translation.text.languages import HAN

Term = tuple[str, str]
"""A term of the source, and its rendering."""

_MARK = re.compile(r" \[= [^\[\]\n]*\]")
_ENDINGS = {"en": "(?:e?s)?", "de": "(?:e?[mnrs]?)", "ru": "[а-яё]{0,3}"}
_RUSSIAN_ENDING = re.compile("(?<=[а-яё]{2})[аеёиоуыэюяйь]{1,2}$", re.IGNORECASE)
_SPACED_LETTER = rf"[^\W{HAN}]"


class Hint(NamedTuple):
    """A span of the source, and the words that translate it."""

    start: int
    end: int
    rendering: str


def mark(source: str, hints: Iterable[Hint]) -> str:
    """Put each rendering after its span: "Where is the airport [= Flughafen]?"."""
    pieces: list[str] = []
    position = 0
    for hint in hints:
        pieces += source[position : hint.end], f" [= {hint.rendering}]"
        position = hint.end
    return "".join(pieces) + source[position:]


def unmark(source: str) -> str:
    return _MARK.sub("", source)


def find_terms(source: str, terms: Sequence[Term]) -> Iterator[Hint]:
    """Where the terms stand. Of two that overlap, the earlier and then the longer counts."""
    renderings = {term: rendering for term, rendering in terms if term and term in source}
    if renderings:
        longest_first = sorted(renderings, key=len, reverse=True)
        for match in re.finditer("|".join(map(_whole, longest_first)), source):
            yield Hint(*match.span(), renderings[match[0]])


def terms_in(source: str, terms: Sequence[Term]) -> list[Term]:
    """Those that would be marked, once each."""
    return list({source[a:b]: rendering for a, b, rendering in find_terms(source, terms)}.items())


def has_rendering(text: str, rendering: str, language: str) -> bool:
    """Whether `text` holds the rendering as whole words, in any case and with any usual ending."""
    words = rendering.replace("’", "'").split()
    stems = (re.escape(_RUSSIAN_ENDING.sub("", word)) for word in words)
    pattern = r"\s+".join(stem + _ENDINGS.get(language, "") for stem in stems)
    return bool(re.search(rf"(?<!\w){pattern}(?!\w)", text.replace("’", "'"), re.IGNORECASE))


def _whole(term: str) -> str:
    """Chinese does not show where its words end."""
    before = f"(?<!{_SPACED_LETTER})" if re.match(_SPACED_LETTER, term) else ""
    after = f"(?!{_SPACED_LETTER})" if re.match(_SPACED_LETTER, term[-1]) else ""
    return before + re.escape(term) + after
