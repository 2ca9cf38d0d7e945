"""Tells inflected forms of one rendering from different renderings."""

import re
from collections.abc import Iterable
from functools import lru_cache

from glossary.rewriting.languages import grammar
from glossary.rewriting.mention import Mention, capitalised
from glossary.rewriting.renaming import LONGEST_RENDERING, tidied


def dictionary_forms(phrases: Iterable[str], language: str, ending: str = "") -> dict[str, str]:
    """Map each phrase to its dictionary form, with the other phrases as evidence.

    Where they leave a name's form open, one that matches the pattern `ending` is chosen.
    """
    distinct = dict.fromkeys(phrases)
    # Only a phrase of several plain words is surely the same term with a capital: "Patience" and
    # "patience" are not.
    usual = {capitalised(p): p for p in distinct if p.islower() and " " in p}
    usual |= {p.upper(): usual.get(p, p) for p in sorted(distinct) if not p.isupper()}
    recased = {phrase: usual.get(phrase, phrase) for phrase in distinct}
    terms = {p for p in recased.values() if p.strip() and len(p) <= LONGEST_RENDERING}
    forms = grammar(language).dictionary_forms(terms, ending)
    return {phrase: forms.get(plain, plain) for phrase, plain in recased.items()}


def find_forms(text: str, rendering: str, language: str) -> list[tuple[int, int]]:
    """The spans where a dictionary form occurs as whole words, in any inflection."""
    name, pattern = _compiled(rendering, language)
    if not name:
        return []
    return [match.span() for match in pattern.finditer(text) if _capital_fits(match, name)]


@lru_cache(maxsize=8192)
def _compiled(rendering: str, language: str) -> tuple[str, re.Pattern[str]]:
    rules = grammar(language)
    name = rules.split_article(tidied(rendering))[1]
    return name, re.compile(rules.pattern(name) if name else "")


def _capital_fits(match: re.Match[str], name: str) -> bool:
    """A lower-case term takes a capital only at the start of a sentence or in a heading."""
    if not name[0].islower() or match[0][0].islower() or match[0].isupper():
        return True
    return Mention(match.string, *match.span()).starts_sentence
