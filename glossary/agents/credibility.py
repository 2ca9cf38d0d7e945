"""Tells a term's own rendering from a pronoun or description that a model paired with it."""

import re
from collections.abc import Iterable
from itertools import dropwhile

from rapidfuzz.fuzz import ratio

from glossary.mining.languages import fold, language_of
from glossary.mining.script import simplified

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_RESPELLING = 85  # Of 100. No proof by itself, but the model has paired the two as well.


def is_pronoun(rendering: str, language: str) -> bool:
    return not _own_words(rendering, language)


def accounts_for(source: str, rendering: str, language: str) -> bool:
    """Whether a rendering has the sound or the meaning of the term, and says nothing more."""
    from glossary.mining.resemblance import resemblance  # Slow to import, and seldom needed.

    found = resemblance(simplified(source), _own_words(rendering, language), language_of(language))
    return found.echoes or (found.name == 1 and not found.spare)


def respells(rendering: str, known: Iterable[str]) -> bool:
    return any(ratio(fold(rendering), fold(other)) >= _RESPELLING for other in known)


def _own_words(rendering: str, language: str) -> tuple[str, ...]:
    """The folded words from the first that is no article, pronoun or the like."""
    words = map(fold, _WORD.findall(rendering))
    return tuple(dropwhile(language_of(language).function_words.__contains__, words))
